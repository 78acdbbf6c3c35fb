import { compareText, type KubeObject } from '../kube/object.ts';
import { conditionIsTrue } from '../kube/status.ts';
import { type JsonSchema, valuesOf } from './jsonSchema.ts';

export interface PrinterColumn {
  name: string;
  type: string;
  jsonPath: string;
  description?: string;
}

/** Where an object has its wanted and its actual size, such as `.spec.replicas`. */
export interface ScalePaths {
  specReplicasPath?: string;
  statusReplicasPath?: string;
}

export interface CrdVersion {
  name: string;
  served: boolean;
  storage?: boolean;
  schema?: { openAPIV3Schema?: JsonSchema };
  subresources?: { status?: object; scale?: ScalePaths };
  additionalPrinterColumns?: PrinterColumn[];
  selectableFields?: { jsonPath: string }[];
}

export interface CrdSpec {
  group: string;
  names: { kind: string; plural: string; singular?: string };
  scope: 'Namespaced' | 'Cluster';
  preserveUnknownFields?: boolean;
  conversion?: { strategy: string };
  versions: CrdVersion[];
}

/** A CRD in its v1 form, in which the API server also gives those created as v1beta1. */
export interface Crd extends KubeObject {
  spec: CrdSpec;
  status?: { conditions?: { type: string; status: string }[] };
}

export function isEstablished(crd: Crd): boolean {
  return conditionIsTrue(crd, 'Established');
}

/** The served versions in Kubernetes' order of preference: GA, beta, alpha, each newest first; then the rest. */
export function servedVersions({ versions }: CrdSpec): CrdVersion[] {
  const rank = ({ name }: CrdVersion): number => {
    const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name) ?? [];
    if (major === undefined) return 0;
    return (stage === 'alpha' ? 1 : stage === 'beta' ? 2 : 3) * 1e12 + Number(major) * 1e6 + Number(minor);
  };
  return versions.filter(({ served }) => served).sort((a, b) => rank(b) - rank(a) || compareText(a.name, b.name));
}

/** What a v1beta1 CRD's `preserveUnknownFields` means: any object may hold more than it declares. */
export function openEverywhere(schema: JsonSchema): JsonSchema {
  const { properties, items } = schema;
  const values = valuesOf(schema);
  return {
    ...schema,
    ...(items && { items: openEverywhere(items) }),
    ...(values && { additionalProperties: openEverywhere(values) }),
    ...(properties && {
      type: schema.type ?? 'object',
      properties: Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, openEverywhere(each)])),
      'x-kubernetes-preserve-unknown-fields': true,
    }),
  };
}
