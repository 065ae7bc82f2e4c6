"""The derivations of the models other than the C-SVM, in the same seven steps."""
