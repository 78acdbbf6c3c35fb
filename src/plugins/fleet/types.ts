import type { KubeObject, ResourceRef } from '../../kube/object.ts';

const fleet = { group: 'fleet.cattle.io', version: 'v1alpha1', namespaced: true };

export const GIT_REPOS: ResourceRef = { ...fleet, plural: 'gitrepos', kind: 'GitRepo' };
export const BUNDLES: ResourceRef = { ...fleet, plural: 'bundles', kind: 'Bundle' };
export const BUNDLE_DEPLOYMENTS: ResourceRef = { ...fleet, plural: 'bundledeployments', kind: 'BundleDeployment' };

/** On a Bundle and its BundleDeployments. */
export const REPO_LABEL = 'fleet.cattle.io/repo-name';
export const COMMIT_LABEL = 'fleet.cattle.io/commit';
/** On a BundleDeployment, which is in the namespace of its cluster. */
export const BUNDLE_NAME_LABEL = 'fleet.cattle.io/bundle-name';
export const BUNDLE_NAMESPACE_LABEL = 'fleet.cattle.io/bundle-namespace';
/** On the Job that turns the repository into Bundles. */
export const FORCE_LABEL = 'fleet.cattle.io/force-sync-generation';

export interface GitRepo extends KubeObject {
  spec?: { forceSyncGeneration?: number; disablePolling?: boolean };
  status?: {
    commit?: string;
    /** The `forceSyncGeneration` for which Fleet last made a Job. */
    updateGeneration?: number;
    gitJobStatus?: string;
  };
}

export interface Bundle extends KubeObject {
  spec?: { forceSyncGeneration?: number };
  status?: { observedGeneration?: number; summary?: { desiredReady?: number } };
}

export interface BundleDeployment extends KubeObject {
  spec?: { deploymentID?: string; options?: { forceSyncGeneration?: number } };
  status?: { syncGeneration?: number; ready?: boolean; appliedDeploymentID?: string };
}
