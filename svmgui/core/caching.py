"""`cached_property`, without the lock that Python 3.11 puts round it.

That lock is shared by all instances, so one thread's long sum blocks another's look-up, and taking
it costs a twentieth of a warm solve. Python 3.12 removed it, and this module can go with 3.11.
"""

import functools
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
