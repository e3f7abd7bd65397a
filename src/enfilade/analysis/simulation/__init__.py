"""Many fights, sampled. Fight number k of a seed is the same fight whatever plays it."""
