// The smallest objects that the API server accepts.

const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image: 'alpine' }] } };

export const aGitJob = (namespace, name, { labels, annotations, ...git } = {}) => ({
  apiVersion: 'gitjob.cattle.io/v1',
  kind: 'GitJob',
  metadata: { namespace, name, labels, annotations },
  spec: { git: { repo: 'https://git.invalid/site.git', branch: 'main', ...git }, jobSpec: { template } },
});

export const aPod = (namespace, name, { nodeName, ...metadata } = {}) => ({
  metadata: { namespace, name, ...metadata },
  spec: { ...template.spec, nodeName },
});

export const aNode = (name, labels, status) => ({ metadata: { name, labels }, status });
