"""The conformance suite, for the tests of any ruleset."""
