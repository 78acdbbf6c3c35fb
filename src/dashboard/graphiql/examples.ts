/** The tabs that GraphiQL opens with on a first visit. */
export const EXAMPLES = [
  `# Ctrl-Enter runs; Ctrl-Space completes.
query Overview {
  nodes(
    clusters: ["*"]
    partial: true
    orderBy: { field: ZONE }
    first: 20
  ) {
    totalCount
    skipped {
      cluster
      message
    }
    items {
      _cluster
      name
      zone
      ready
      cpu: resource(name: "cpu") {
        requested
        allocatable
      }
    }
  }
  gitJobs(first: 20, onlyPermitted: true) {
    items {
      namespace
      name
      commit
      runPhase
    }
  }
}
`,
  `# Starts a run and waits for it to end.
# Outside the demo, name your own GitJob.
mutation Trigger {
  triggerGitJob(
    namespace: "ci"
    name: "site"
    waitSeconds: 60
  ) {
    phase
    commit
    message
    logs
  }
}
`,
  `# The answer comes again on each change.
subscription LiveRuns {
  gitJobs(first: 20, onlyPermitted: true) {
    items {
      name
      run {
        generation
        phase
      }
    }
  }
}
`,
];
