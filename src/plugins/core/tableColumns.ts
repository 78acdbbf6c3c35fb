/** Columns that the API server's tables have for several kinds. */
import type { Container } from '../../kube/builtins.ts';
import type { KubeObject } from '../../kube/object.ts';
import type { Column } from '../../model/kind.ts';

export const AGE: Column = {
  name: 'age',
  type: 'DateTime',
  description: "kubectl's AGE, as the time that it counts from. It equals createdAt.",
  value: ({ metadata }) => metadata.creationTimestamp,
};

/** A text column. Where kubectl shows an empty cell or `<none>`, it is null. */
export function text<T extends KubeObject>(
  name: string,
  description: string,
  read: (object: T) => string | undefined,
): Column<T> {
  return { name, type: 'String', description, value: (object) => read(object) || null };
}

/** A column of a count, which the API server leaves out of an object when it is 0. */
export function count<T extends KubeObject>(
  name: string,
  description: string,
  read: (object: T) => number | undefined,
): Column<T> {
  return { name, type: 'Int64', description, value: (object) => read(object) ?? 0 };
}

/** A column of several texts. Where kubectl shows `<none>`, it is the empty list. */
export function texts<T extends KubeObject>(
  name: string,
  description: string,
  read: (object: T) => readonly string[] | undefined,
): Column<T> {
  return { name, type: 'StringList', description, value: (object) => read(object) ?? [] };
}

export function images<T extends KubeObject>(containersOf: (object: T) => Container[] | undefined): Column<T> {
  const description = "The image of each container, init containers aside, as in kubectl's IMAGES.";
  const read = (object: T): string[] | undefined =>
    containersOf(object)
      ?.map(({ image }) => image)
      .filter((image) => typeof image === 'string');
  return { ...texts('images', description, read), sortsAsVersion: true };
}

/** The addresses that a load balancer has given a Service or an Ingress. */
export function loadBalancerAddresses(
  status: { ingress?: { ip?: string; hostname?: string }[] } | undefined,
): string[] {
  return [...new Set(status?.ingress?.flatMap(({ ip, hostname }) => ip || hostname || []))].sort();
}
