"""True statements, each with a slip that makes it false: (domains, body, what to replace, by what)."""

X = "x=st.floats(-10, 10)"
XY = "x=st.floats(-10, 10), y=st.floats(-10, 10)"
ABC = "a=st.floats(0, 10), b=st.floats(0, 10), c=st.floats(0, 10)"
UV = "u=vectors((1, 4)), v=lambda u: vectors(len(u))"
PQ = "p=probability_vectors((2, 4)), q=lambda p: probability_vectors(len(p))"

DEFINITIONS = """
def dot(u, v):
    return sum(a * b for a, b in zip(u, v))

def norm(u):
    return sqrt(dot(u, u))

def hellinger(p, q):
    return sum((sqrt(a) - sqrt(b)) ** 2 for a, b in zip(p, q))

def tv(p, q):
    return sum(abs(a - b) for a, b in zip(p, q)) / 2

def kl(p, q):
    return sum(inf if b == 0 else a * log(a / b) for a, b in zip(p, q) if a > 0)
"""

TWINS = {
    "root-squared": ("x=st.floats(min_value=0)", "at_most(sqrt(x) ** 2, x)", "at_most", "less"),
    "root-of-square": ("x=st.floats()", "equal(sqrt(x * x), abs(x))", "abs(x)", "x"),
    "am-gm": (
        XY,
        "premise('x', x >= 0);; premise('y', y >= 0);; at_most(sqrt(x * y), (x + y) / 2)",
        "/ 2",
        "/ 2.000001",
    ),
    "am-gm-3": (ABC, "at_most((a * b * c) ** (1 / 3), (a + b + c) / 3)", "(1 / 3)", "0.3333"),
    "cauchy-schwarz": (
        UV,
        "at_most(dot(u, v), norm(u) * norm(v))",
        "norm(u) *",
        "0.999999999999 * norm(u) *",
    ),
    "triangle": (
        UV,
        "at_most(norm([a + b for a, b in zip(u, v)]), norm(u) + norm(v))",
        "norm(u) + norm(v)",
        "sqrt(dot(u, u) + dot(v, v))",
    ),
    "bernoulli": (
        "x=st.floats(-5, 5), n=range(12)",
        "premise('x', x >= -2);; at_most(1 + n * x, (1 + x) ** n)",
        "-2",
        "-2.5",
    ),
    "exp-tangent": ("x=st.floats()", "at_most(1 + x, exp(x))", "at_most", "less"),
    "exp-strict": (
        "x=st.floats()",
        "premise('x', x != 0);; less(1 + x, exp(x))",
        "1 + x,",
        "1 + x + x * x / 2,",
    ),
    "log-tangent": ("x=st.floats()", "premise('x', x > 0);; at_most(log(x), x - 1)", "x > 0", "x >= 0"),
    "log-product": (
        XY,
        "premise('xy', x * y != 0);; equal(log(x * y), log(x) + log(y))",
        "x * y != 0",
        "x != 0",
    ),
    "pythagoras": ("x=st.floats()", "equal(sin(x) ** 2 + cos(x) ** 2, 1)", ", 1)", ", 1 + 1e-60)"),
    "jordan": ("x=st.floats(0, pi / 2)", "at_most(2 / pi * x, sin(x))", "2 / pi", "0.63662"),
    "sine-sign": ("x=st.floats(0, pi)", "premise('x', 0 < x < pi);; less(0, sin(x))", "x < pi", "x <= pi"),
    "cosine-taylor": (
        "x=st.floats()",
        "premise('x', x != 0);; less(1 - x * x / 2, cos(x))",
        "/ 2",
        "/ 2.0001",
    ),
    "tanh-bound": ("x=st.floats()", "less(tanh(x), 1)", ", 1)", ", 1 - 1e-30)"),
    "cosh-bound": (X, "at_most(cosh(x), exp(x * x / 2))", "/ 2", "/ 2.01"),
    "young": (
        "a=st.floats(0, 5), b=st.floats(0, 5), p=st.floats(1.1, 6)",
        "q = p / (p - 1);; at_most(a * b, a**p / p + b**q / q)",
        "b**q / q",
        "b**q / (q + 0.01)",
    ),
    "nesbitt": (
        ABC,
        "premise('positive', min(a, b, c) > 0);; at_most(3 / 2, a / (b + c) + b / (a + c) + c / (a + b))",
        "at_most",
        "less",
    ),
    "schur": (
        ABC,
        "at_most(0, a * (a - b) * (a - c) + b * (b - a) * (b - c) + c * (c - a) * (c - b))",
        "c * (c - a)",
        "0.9 * c * (c - a)",
    ),
    "simplex": (
        ABC,
        "premise('sum', a + b + c == 1);; at_most(a * b + b * c + c * a, 1 / 3)",
        "1 / 3",
        "0.3",
    ),
    "unit-product": (
        ABC,
        "premise('product', a * b * c == 1);; at_most(3, a + b + c)",
        "a + b + c",
        "a + b + c * 0.99",
    ),
    "circle": (XY, "premise('circle', x * x + y * y == 1);; at_most(x + y, sqrt(2))", "sqrt(2)", "1.414"),
    "root-border": (X, "premise('x', x * x > 2);; less(sqrt(2), abs(x))", "> 2", ">= 2"),
    "inner-touch": ("x=st.floats(1, 10)", "at_most(log(x) / x, 1 / e)", "at_most", "less"),
    "pole": ("x=st.floats(2, 9)", "at_most(div(x * x - 7, x * x - 7), 1)", "at_most", "equal"),
    "tv-hellinger": (PQ, "at_most(tv(p, q) ** 2, hellinger(p, q))", "** 2", "** 2 * 1.01"),
    "hellinger-kl": (PQ, "at_most(hellinger(p, q), kl(p, q))", "kl(p, q)", "0.99 * kl(p, q)"),
    "pinsker": (PQ, "at_most(tv(p, q), sqrt(kl(p, q) / 2))", "/ 2", "/ 2.01"),
    "entropy": (
        "p=probability_vectors((1, 6))",
        "at_most(-sum(a * log(a) for a in p), log(len(p)))",
        "len(p)",
        "min(len(p), 5.99)",
    ),
    "gauss-sum": (
        "n=range(200)",
        "equal(sum(range(n + 1)), n * (n + 1) / 2)",
        "(n + 1) / 2",
        "int_div(n + 1, 2)",
    ),
    "geometric": (
        f"{X}, n=range(8)",
        "premise('x', x != 1);; equal(sum(x**k for k in range(n)), div(x**n - 1, x - 1))",
        "x != 1",
        "x != 0",
    ),
    "harmonic": (
        "n=range(1, 150)",
        "at_most(sum(1 / k for k in range(1, n + 1)), 1 + log(n))",
        "at_most",
        "less",
    ),
    "power-square": ("n=st.integers(0, 10**4)", "premise('n', n >= 4);; at_most(n**2, 2**n)", ">= 4", ">= 3"),
    "truncated": (
        "a=st.integers(min_value=0), b=st.integers(min_value=0)",
        "premise('b', b <= a);; equal(nat_sub(a, b) + b, a)",
        "b <= a",
        "b <= a + 1",
    ),
    "stirling": (
        "n=range(1, 300)",
        "less(sqrt(2 * pi * n) * (n / e) ** n * exp(1 / (12 * n + 1)), math.factorial(n))",
        "12 * n + 1",
        "12 * n",
    ),
    "compound": ("n=st.integers(1, 10**12)", "less((1 + 1 / n) ** n, e)", ", e)", ", 2.718281828)"),
    "decimals": (X, "equal(0.1 * x + 0.2 * x, 0.3 * x)", "0.3", "0.30000000000000004"),
    "cancellation": (
        "x=st.floats(1e8, 1e16)",
        "at_most(1 / (2 * sqrt(x + 1)), sqrt(x + 1) - sqrt(x))",
        "2 * sqrt(x + 1)",
        "2 * sqrt(x)",
    ),
    "tiny": ("x=st.floats(0, 1)", "at_most(1e-13 * x * x, 1e-13 * x)", "1e-13 * x * x", "2e-13 * x * x"),
    "floor": (X, "less(x - 1, floor(x));; at_most(floor(3 * x), 3 * floor(x) + 2)", "+ 2", "+ 1"),
    "euler-border": ("x=st.floats(1, 50)", "premise('x', x > e);; less(1, log(x))", "x > e", "x >= e"),
    "step-size": (
        "L=st.floats(0.1, 9), g=st.floats(0, 30)",
        "premise('g', 0 < g < 2 / L);; less(abs(1 - g * L), 1)",
        "g < 2",
        "g <= 2",
    ),
    "narrow-well": (XY, "at_most(0, (x - sqrt(11)) ** 2 + (y + sqrt(3)) ** 2)", "(0,", "(1e-9,"),
    "valley": (XY, "at_most(1, 1 + (sqrt(2) - x) ** 2 + 100 * (y - x * x) ** 2)", "(1,", "(1.000001,"),
    "noise": (
        "t=noise_trees((1, 3))",
        "at_most(sum(p * sum(s) ** 2 for p, s in t.paths()), len(t.paths()[0][1]))",
        "** 2",
        "** 4",
    ),
    "primes": (
        "n=range(1, 2000)",
        "premise('n', n >= 6);; less(nth_prime(n), n * (log(n) + log(log(n))))",
        ">= 6",
        ">= 5",
    ),
}

# Slips of the kind that gets into print: (domains, body, the counterexample).
FALSE_AT_AN_EDGE = {
    "prime-bound": (
        "n=st.integers(min_value=1)",
        "less(nth_prime(n), n * (log(n) + log(log(n)) + 2))",
        {"n": 1},
    ),
    "prime-bound-by-premise": (
        "n=st.integers(-50, 10**4)",
        "premise('n', n >= 1);; less(nth_prime(n), n * (log(n) + log(log(n)) + 2))",
        {"n": 1},
    ),
    "positive-quotient": ("x=st.floats(6.58, 1e6)", "less(0, (x - 6.58) / log(x) ** 2)", {"x": 6.58}),
    "positive-quotient-by-premise": (
        "x=st.floats()",
        "premise('x', x >= 6.58);; holds((x - 6.58) / log(x) ** 2 > 0)",
        {"x": 6.58},
    ),
    "computed-border": (
        "x=st.floats(0, 1000)",
        "premise('x', 50 * x >= 329);; less(0, (x * 100 - 658) / log(x) ** 2)",
        {"x": 6.58},
    ),
    "far-border": ("n=st.integers(0, 10**15)", "premise('n', n * n >= 7**20);; less(7**10, n)", {"n": 7**10}),
    "prime-count-below": (
        "x=st.floats(2, 10**5)",
        "premise('x', x >= 10);; at_most(x / log(x), prime_count(x))",
        {"x": 10},
    ),
    "prime-count-above": ("n=st.integers(2, 10**6)", "less(prime_count(n), 5 / 4 * n / log(n))", {"n": 113}),
    "euler-polynomial": ("n=st.integers(min_value=0)", "holds(is_prime(n * n + n + 41))", {"n": 40}),
    "fermat-numbers": ("n=range(12)", "holds(is_prime(2**2**n + 1))", {"n": 5}),
    "pseudoprime": (
        "n=st.integers(min_value=2)",
        "premise('n', pow(2, n - 1, n) == 1);; holds(is_prime(n))",
        {"n": 341},
    ),
    "mersenne": ("p=range(100)", "premise('p', is_prime(p));; holds(is_prime(2**p - 1))", {"p": 11}),
    "slow-growth": ("n=st.integers(min_value=1)", "at_most(log(n), 30)", {"n": 10686474581525}),
    "one-pair": (
        "a=range(150), b=range(150)",
        "premise('distinct', 1 < a < b);; holds(a**3 + b**3 != 1729)",
        {"a": 9, "b": 10},
    ),
}
