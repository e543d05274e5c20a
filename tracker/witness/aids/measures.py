"""The lemmas with which `simp` turns what is said of a sum of Dirac measures into arithmetic."""

from collections.abc import Collection

from tracker.witness.aids import source

_LEMMAS = """
    Measure.real Set.indicator_apply Set.subset_def Set.ext_iff Set.Nonempty Set.disjoint_left Pairwise
    Fin.forall_fin_succ Fin.exists_fin_succ Fin.sum_univ_succ Fin.prod_univ_succ Finset.sum_range_succ
    Fintype.sum_prod_type tsum_fintype Pi.le_def funext_iff Function.comp_def Function.onFun
    isProbabilityMeasure_iff isFiniteMeasure_iff isZeroOrProbabilityMeasure_iff Measure.ext_iff_singleton
    MeasurableSet.of_discrete Measurable.of_discrete AEMeasurable.of_discrete
    StronglyMeasurable.of_discrete AEStronglyMeasurable.of_discrete
    Filter.EventuallyEq Filter.EventuallyLE ae_add_measure_iff Measure.ae_ennreal_smul_measure_iff ae_dirac_eq
    Measure.map_add Measure.map_smul Measure.map_dirac Measure.restrict_add Measure.restrict_smul
    Measure.add_prod Measure.prod_add Measure.prod_smul_left Measure.prod_smul_right Measure.dirac_prod_dirac
    lintegral_add_measure integral_add_measure integrable_add_measure integrable_smul_measure integrable_dirac
    ProbabilityTheory.cond ProbabilityTheory.variance_eq_integral ProbabilityTheory.covariance Real.negMulLog
    restrict_dirac memLp_two_iff_integrable_sq
"""
# It takes the definitions to unfold, and never fails. Where all goes well, it leaves at most real arithmetic.
TACTIC = (
    "(try (open ObligationsMeasures in simp [{0}])) <;> (try (open ObligationsExtended in simp))"
    " <;> (try (open ObligationsExtended in norm_num))"
)


def commands_for(primitives: Collection[str]) -> list[str]:
    """A lemma that the imports or this version of Mathlib lack is passed over."""
    if not any("MeasureTheory." in key or "ENNReal" in key for key in primitives):
        return []
    attributes = "".join(
        f"#guard_msgs (drop error, drop warning) in open MeasureTheory in attribute [scoped simp] {lemma}\n"
        for lemma in _LEMMAS.split()
    )
    return [
        source("ExtendedReals"),
        f"\nnamespace ObligationsMeasures\n{attributes}end ObligationsMeasures\n",
    ]
