"""What the random user presses, types and opens."""

KEYS = ("Left", "Right", "Up", "Down", "Shift+Left", "Esc", "Return", "Tab", "Space", "Home")
TEXTS = (
    *("1", "2", "3", "0.5", "10", "-1", "0", "1/3", "1e-3", "1e6", "1e-12", "1e99", "C", "", "nan"),
    *("x+y", "x^2+y^2", "x*y", "sin(x)-y", "1/x", "sqrt(", "<b>&x", "a,b"),
    *("dot^2", "exp(-dist)", "x1*z2", "sqrt(dot)", "-dot", "log(1+dot)"),
)
FILES = {
    "plain.csv": "x,y,label\n0,0,a\n1,1,a\n3,0,b\n4,2,b\n2,,b\n",
    "wide.csv": "id;长;宽;高;类别\n"
    + "".join(f"{k};{k % 7},5;{k * k % 11};{k % 5};{'甲乙丙'[k % 3]}\n" for k in range(40)),
    "far.csv": "".join(f"{1e6 + k / 10},{k * k % 5}e-3,{k % 2}\n" for k in range(12)),
    "weighted.csv": "x,y,w,class\n"
    + "".join(f"{k % 7},{k * k % 11},{k % 4},{'ab'[k % 5 < 2]}\n" for k in range(30)),
    "sparse.libsvm": "1 1:2 2:1\n-1 2:-1\n-1 1:-3\n1 1:1\n",
    "broken.svm.json": '{"version": 1',
    "crowd.csv": "".join(f"{k % 59 / 9},{k % 53 / 8},{k * k % 7 // 4}\n" for k in range(2500)),
}
