/**
 * When a Kustomization or a HelmRelease has deployed what it should. Its own Ready says less: that it has applied
 * whatever artifact its source last had, and, unless its spec asks Flux to wait, nothing about how that is doing.
 */
import { equalJson } from '../../encoding/json.ts';
import { type KubeObject, keyOf, type ObjectKey, type ResourceRef } from '../../kube/object.ts';
import { observedGenerationOf, suspendingField } from '../../model/health.ts';
import type { RunRead, RunReads, Verdict, WorkloadName } from '../../model/runRules.ts';
import { KEEPS_PODS_RUNNING } from '../workloads/rollouts.ts';
import { fluxHealth, isOciRepository } from './health.ts';

interface Reference {
  kind?: string;
  name?: string;
  namespace?: string;
}

interface ChartSpec {
  chart?: string;
  version?: string;
  valuesFiles?: string[];
  sourceRef?: Reference;
}

export interface Applier extends KubeObject {
  spec?: {
    kubeConfig?: unknown;
    /** A Kustomization's. */
    sourceRef?: Reference;
    wait?: boolean;
    healthChecks?: unknown[];
    /** A HelmRelease's. */
    chart?: { spec?: ChartSpec };
    chartRef?: Reference;
    install?: { disableWait?: boolean };
    upgrade?: { disableWait?: boolean };
  };
  status?: {
    lastAttemptedRevision?: string;
    lastAttemptedRevisionDigest?: string;
    inventory?: { entries?: { id?: string }[] };
  };
}

interface Source extends KubeObject {
  spec?: ChartSpec;
  status?: { artifact?: { revision?: string } };
}

const SOURCE_PLURALS = new Map([
  ['GitRepository', 'gitrepositories'],
  ['OCIRepository', 'ocirepositories'],
  ['Bucket', 'buckets'],
  ['HelmRepository', 'helmrepositories'],
  ['HelmChart', 'helmcharts'],
]);

export function isApplier({ group, kind }: Pick<ResourceRef, 'group' | 'kind'>): boolean {
  return ['Kustomization.kustomize', 'HelmRelease.helm'].some(
    (each) => `${kind}.${group}` === `${each}.toolkit.fluxcd.io`,
  );
}

/** Why Flux would call this object ready without having looked at what it applied. */
export function whyUnchecked({ kind, spec = {} }: Applier): string | undefined {
  const otherwise = 'To wait only until it has been applied, write or get it with for=condition=Ready.';
  if (kind === 'Kustomization' && !spec.wait && !spec.healthChecks?.length)
    return `Flux does not check the health of what this Kustomization applies. Set its spec.wait or spec.healthChecks. ${otherwise}`;
  if (spec.install?.disableWait || spec.upgrade?.disableWait)
    return `With disableWait, Flux does not check the health of what this HelmRelease installs. ${otherwise}`;
  return undefined;
}

/** The source whose artifact it applies, and after a HelmChart that Flux generates, the source of that. */
export function sourcesOf({ metadata, spec = {} }: Applier): (RunRead & { key: ObjectKey })[] {
  const origin = spec.chart?.spec?.sourceRef;
  const generated = origin && { ...origin, kind: 'HelmChart', name: `${metadata.namespace}-${metadata.name}` };
  return [spec.sourceRef, spec.chartRef, generated, origin].flatMap((reference) => {
    const { kind = '', name, namespace } = reference ?? {};
    const plural = SOURCE_PLURALS.get(kind);
    if (!plural || !name) return [];
    const ref = { group: 'source.toolkit.fluxcd.io', version: 'v1', plural, kind, namespaced: true };
    return { verb: 'get', ref, key: { namespace: namespace || metadata.namespace, name } };
  });
}

/** Lets a success stand only if the sources are current, and it is their latest artifact that was applied. */
export async function judgeApplied(applier: Applier, verdict: Verdict, { get }: RunReads): Promise<Verdict> {
  if (verdict.phase !== 'SUCCEEDED') return verdict;
  for (const [index, { ref, key }] of sourcesOf(applier).entries()) {
    const source = await get<Source>(ref, key);
    const name = `Its ${ref.kind} ${keyOf(key)}`;
    if (!source) return { phase: 'RUNNING', message: `${name} does not exist.` };
    const trouble = troubleOf(source);
    if (trouble) return { ...trouble, message: `${name}: ${trouble.message}` };
    const lag = index === 0 ? lagBehind(applier, source) : undefined;
    if (lag) return { phase: 'RUNNING', message: `${name} ${lag}` };
  }
  // With a kubeConfig, the workloads are in another cluster.
  return {
    ...verdict,
    deployed: applier.spec?.kubeConfig ? undefined : { by: applier, workloads: workloadsOf(applier) },
  };
}

/** A suspended source is pinned to its artifact on purpose. */
function troubleOf(source: Source): Verdict | undefined {
  if (suspendingField(source) || isOciRepository(source)) return undefined;
  const { health, message } = fluxHealth(source);
  if (health !== 'READY') return { phase: health === 'FAILED' ? 'FAILED' : 'RUNNING', message };
  const isSeen = observedGenerationOf(source) === source.metadata.generation;
  return isSeen ? undefined : { phase: 'RUNNING', message: 'Its latest spec has not been fetched.' };
}

function lagBehind({ spec, status }: Applier, source: Source): string | undefined {
  const template = spec?.chart?.spec;
  if (template && !equalJson(chartIn(template), chartIn(source.spec))) return 'is still that of an earlier spec.';
  const { revision = '' } = source.status?.artifact ?? {};
  const digest = status?.lastAttemptedRevisionDigest;
  const isApplied = digest ? revision.endsWith(digest) : revision === status?.lastAttemptedRevision;
  return isApplied ? undefined : `has ${revision}, which has not been applied yet.`;
}

function chartIn({ chart, version, valuesFiles = [], sourceRef }: ChartSpec = {}): unknown[] {
  return [chart, version || '*', valuesFiles, sourceRef?.kind, sourceRef?.name];
}

/** An entry of the inventory reads `namespace_name_group_Kind`. */
function workloadsOf({ status }: Applier): WorkloadName[] {
  return (status?.inventory?.entries ?? []).flatMap(({ id = '' }) => {
    const [namespace = '', name = '', group, kind = ''] = id.split('_');
    return KEEPS_PODS_RUNNING.includes(`${kind}.${group}`) ? { kind, namespace, name } : [];
  });
}
