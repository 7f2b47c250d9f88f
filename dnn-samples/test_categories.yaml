# The tiers and time limits are those of hipDNN's samples: every case runs in every tier.
test_categories:
  quick:
    description: every sample, checked against the CPU reference
    test_patterns: ["*"]
    labels: [quick, standard, comprehensive, full, sample_test]

exclude_sanitizer:
  address:
    test_patterns: ["*conv*/hipdnn*", "*serialization*/hipdnn*"]
    reason: MIOpen's convolutions can hang under AddressSanitizer

execution_settings:
  default_timeout: 300
  timeout_multiplier: 1
  category_timeouts: {quick: 300, standard: 2700, comprehensive: 25200, full: 28800}
