include: ../bridged/analysis_options.yaml
