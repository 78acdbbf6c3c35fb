/** The tabs that GraphiQL opens with on a first visit. */
export const EXAMPLES = [
  `# Ctrl-Enter runs a query, and Ctrl-Space completes a name.
query Overview {
  nodes(first: 20, orderBy: { field: CPU_ALLOCATABLE, direction: DESC }) {
    totalCount
    items {
      name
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
  `# Starts a run and waits for it. The demo has this GitJob; elsewhere, name your own.
mutation Trigger {
  triggerGitJob(namespace: "ci", name: "site", waitSeconds: 60) {
    phase
    commit
    message
    logs
  }
}
`,
  `# A live query: the answer comes again whenever it changes.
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
