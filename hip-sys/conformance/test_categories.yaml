test_categories:
  quick:
    test_patterns: ["*"]
exclude_sanitizer:
  address:
    test_patterns:
      - "pools::a_stream_reuses_*"
      - "pools::the_threshold_*"
      - "sharing::memory_*"
      - "sharing::bad_handles_*"
    reason: under the sanitizer, pools keep nothing and hipMalloc memory cannot be shared
