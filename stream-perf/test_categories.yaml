test_categories:
  quick:
    test_patterns: ["*"]
exclude_sanitizer:
  address:
    test_patterns: ["Performance_hipMemPoolTrimTo"]
    reason: under the sanitizer, pools keep nothing to trim
