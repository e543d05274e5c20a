"""Roots, powers, `exp` and `log`, trigonometry and the Gamma function."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from flint import fmpq

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.showing import real_text
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.numbers import balls
from tracker.witness.numbers.balls import HALF, ONE, Number
from tracker.witness.theories.reals import is_negative, is_zero

USUAL_ANGLES = (math.pi / 2, math.pi, math.pi / 4, 2 * math.pi, math.pi / 3, 3 * math.pi / 2)

theory = Theory(
    shapes={
        "→ Real": "Real.pi",
        "Real → Real": "Real.exp Real.log Real.sqrt Real.sin Real.cos Real.tan Real.arcsin Real.arccos"
        " Real.arctan Real.sinh Real.cosh Real.tanh Real.Gamma",
        "Real Real → Real": "Real.rpow",
        "→ RelIso": "NNReal.sqrt",
    },
    lemmas_of_facts=["Finset.sum_range_succ", "Nat.factorial", "abs_le", "abs_lt"],
)


def _define(
    name: str, compute: Callable[[Context, Number], Number], facts: Sequence[str] = (), **traits: Any
) -> None:
    """A function that `tracker.witness.arith` has under the same name."""
    typed = [fact.format("({0} : ℝ)") for fact in facts]
    theory.define(f"Real.{name}", compute, python=f"{name}({{0}})", facts=typed, **traits)


def _sinh(context: Context, x: Number) -> Number:
    return context.mul(HALF, context.sub(context.exp(x), context.exp(context.neg(x))))


def _cosh(context: Context, x: Number) -> Number:
    return context.mul(HALF, context.add(context.exp(x), context.exp(context.neg(x))))


def _junk_logarithm(context: Context, x: Number) -> object:
    return (
        "log 0 is 0"
        if is_zero(context, x)
        else is_negative(context, x) and f"log ({real_text(x)}) is log |·|"
    )


def _junk_power(context: Context, x: Number, y: Number) -> object:
    is_complex = is_negative(context, x) and not (type(y) is fmpq and y.q == 1)
    return is_complex and f"({real_text(x)}) ^ ({real_text(y)}) is the real part of a complex power"


def _cut_off(name: str) -> Callable[[Context, Number], object]:
    return lambda context, x: (
        context.order(context.absolute(x), ONE) == 1 and f"{name} is cut off at {real_text(x)}"
    )


theory.define_pure(
    "Real.pi",
    balls.pi,
    python="pi",
    landmarks=USUAL_ANGLES,
    facts=["Real.two_le_pi", "Real.pi_le_four", "Real.pi_gt_d2", "Real.pi_lt_d2"],
)
_define(
    "exp",
    Context.exp,
    facts=[
        "Real.exp_pos {0}",
        "Real.add_one_lt_exp (x := {0}) (by norm_num)",
        "Real.quadratic_le_exp_of_nonneg (x := {0}) (by norm_num)",
        "Real.exp_lt_one_iff.2 (show {0} < 0 by norm_num)",
        "Real.exp_bound_div_one_sub_of_interval' (x := {0}) (by norm_num) (by norm_num)",
        "abs_le.1 (Real.exp_bound (x := {0}) (by norm_num [abs_le]) (n := 8) (by norm_num))",
    ],
)
_define(
    "log",
    Context.log,
    junk=_junk_logarithm,
    lemmas=["Real.logb"],
    facts=[
        "Real.log_lt_sub_one_of_pos (x := {0}) (by norm_num) (by norm_num)",
        "Real.one_sub_inv_le_log_of_pos (x := {0}) (by norm_num)",
    ],
)
_define(
    "sqrt",
    Context.sqrt,
    junk=lambda context, x: is_negative(context, x) and f"√({real_text(x)}) is 0",
    lemmas=["Real.sqrt_eq_zero'", "Real.sqrt_le_left", "Real.sqrt_eq_zero_of_nonpos"],
    facts=["Real.sqrt_nonneg {0}", "Real.sq_sqrt (x := {0}) (by norm_num)"],
)
theory.define("NNReal.sqrt", lambda context: (0, context.sqrt, lambda x: context.mul(x, x)))
theory.define("Real.rpow", Context.rpow, junk=_junk_power, python="rpow({0}, {1})")
_define(
    "sin",
    lambda context, x: context.apply("sin", x),
    landmarks=USUAL_ANGLES,
    facts=["Real.sin_le_one {0}", "Real.neg_one_le_sin {0}"],
)
_define(
    "cos",
    lambda context, x: context.apply("cos", x),
    landmarks=USUAL_ANGLES,
    facts=["Real.cos_le_one {0}", "Real.neg_one_le_cos {0}"],
)
_define(
    "tan",
    Context.tan,
    junk=lambda context, x: is_zero(context, context.apply("cos", x)) and f"tan ({real_text(x)}) is 0",
    landmarks=USUAL_ANGLES,
)
_define("arcsin", Context.arcsin, junk=_cut_off("arcsin"))
_define("arccos", Context.arccos, junk=_cut_off("arccos"))
_define("arctan", lambda context, x: context.apply("atan", x))
_define("sinh", _sinh)
_define("cosh", _cosh)
_define("tanh", lambda context, x: context.div(_sinh(context, x), _cosh(context, x)))
theory.define("Real.Gamma", Context.gamma)
