"""The boosted temporal keyword classifier (Bowden et al. 2012, section 2.3)."""
