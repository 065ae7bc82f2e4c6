"""The mathematics, with no files and no Qt. Start with `problem`, `solution` and `solve`.

The textbook dual is

    maximise  Σ αᵢ − ½ Σᵢⱼ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ C  and  Σ αᵢ yᵢ = 0.

The algorithms write it in βᵢ = αᵢ yᵢ, where the labels move into the bounds:

    minimise  ½ βᵀKβ − yᵀβ   with  lowerᵢ ≤ βᵢ ≤ upperᵢ  and  Σ βᵢ = 0.

The residual rᵢ = yᵢ − (Kβ)ᵢ is the b that would put point i exactly on its margin. The KKT
conditions then say: rᵢ ≤ b wherever βᵢ can rise, and rᵢ ≥ b wherever βᵢ can fall.
"""
