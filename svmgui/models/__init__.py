"""The models. Each states its dual as a `core.qp.QP`, and says what the answer means."""
