import { ignoring } from '../../src/base/errors.ts';
import { JOBS } from '../../src/kube/builtins.ts';
import { simulatedJob } from './runs.ts';

/** Makes the writes of Rancher's controller for a stage's GitJob, one at a time. Commits are single letters. */
export function rancherOn(site) {
  const { cluster, namespace } = site;
  const keyOf = (commit) => ({ namespace, name: `site-${commit}` });
  return {
    async makeJob(commit, job = { seconds: 'forever' }) {
      const { apiVersion, kind, metadata } = await site.read();
      return cluster.create(JOBS, {
        metadata: {
          ...keyOf(commit),
          annotations: { generation: `${metadata.generation}`, commit },
          ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }],
        },
        spec: simulatedJob(job),
      });
    },
    deleteJob: (commit) => cluster.delete(JOBS, keyOf(commit)).catch(ignoring('NOT_FOUND')),
    report: (status) => site.patch({ status }, 'status'),
  };
}
