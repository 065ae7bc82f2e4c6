"""The Lagrange lab: minimise f(x, y) subject to g(x, y) = c, with L = f − λ(g − c)."""
