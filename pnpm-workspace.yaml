packages:
  - packages/*
  - apps/*

allowBuilds:
  esbuild: true
  "@swc/core": false
  protobufjs: false

# Installs the dependencies first, so that any script works on a fresh clone.
verifyDepsBeforeRun: install

# @temporalio/testing is a release behind, and two versions of these packages cannot be loaded into one process.
overrides:
  "@temporalio/activity": 1.29.0
  "@temporalio/client": 1.29.0
  "@temporalio/common": 1.29.0
  "@temporalio/core-bridge": 1.29.0
  "@temporalio/proto": 1.29.0
  "@temporalio/worker": 1.29.0
  "@temporalio/workflow": 1.29.0
