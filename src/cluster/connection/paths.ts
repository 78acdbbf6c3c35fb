import { badArgument, quote } from '../../base/errors.ts';
import type { ResourceRef } from '../../kube/object.ts';

export interface Target {
  namespace?: string | undefined;
  name?: string | undefined;
}

export function groupVersionPath({ group, version }: Pick<ResourceRef, 'group' | 'version'>): string {
  return group ? `/apis/${group}/${version}` : `/api/${version}`;
}

/** The only place where a name becomes part of a URL. */
export function resourcePath(ref: ResourceRef, { namespace, name }: Target = {}, subresource?: string): string {
  let path = groupVersionPath(ref);
  if (ref.namespaced && namespace !== undefined) path += `/namespaces/${segment('namespace', namespace)}`;
  path += `/${ref.plural}`;
  if (name !== undefined) path += `/${segment('name', name)}`;
  return subresource ? `${path}/${subresource}` : path;
}

const MAX_NAME_LENGTH = 1024;

/** Kubernetes' rule for any name in a path, which RBAC names such as `system:node` pass; and no control characters. */
export function checkName(field: string, name: string): void {
  if (name === '') throw badArgument(field, 'must not be empty');
  checkLength(field, name);
  if (name === '.' || name === '..' || /[/%\p{Cc}\p{Cs}]/u.test(name)) {
    throw badArgument(
      field,
      `${quote(name)} is not a name: it may not be "." or "..", or contain "/", "%" or a control character`,
    );
  }
}

export function checkLength(field: string, name = ''): void {
  if (name.length > MAX_NAME_LENGTH) throw badArgument(field, 'is too long to be a name');
}

function segment(field: string, name: string): string {
  checkName(field, name);
  return encodeURIComponent(name);
}
