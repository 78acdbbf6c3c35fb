import { badArgument } from '../../base/errors.ts';
import { can, describeViewer, permittedNamespaces } from '../../engine/reads/viewer.ts';
import { Parameters } from './parameters.ts';
import { type RestRequest, type RestResponse, sessionOf } from './request.ts';

export async function viewerRoute(request: RestRequest): Promise<RestResponse> {
  const parameters = new Parameters(request.query, ['resource', 'verb', 'cluster']);
  const [resource, verb] = [parameters.text('resource'), parameters.text('verb')];
  if (resource === undefined && verb !== undefined) throw badArgument('verb', 'goes with resource');
  const session = sessionOf(request);
  const [viewer, namespaces] = await Promise.all([
    describeViewer(session),
    resource === undefined ? undefined : permittedNamespaces(session, resource, verb ?? 'list'),
  ]);
  return { json: { ...viewer, ...(namespaces && { namespaces }) } };
}

export async function canRoute(request: RestRequest): Promise<RestResponse> {
  const parameters = new Parameters(request.query, ['verb', 'resource', 'subresource', 'namespace', 'name', 'cluster']);
  const required = (name: string): string => {
    const value = parameters.text(name);
    if (value === undefined) throw badArgument(name, 'is required');
    return value;
  };
  const allowed = await can(sessionOf(request), {
    verb: required('verb'),
    resource: required('resource'),
    subresource: parameters.text('subresource'),
    namespace: parameters.text('namespace'),
    name: parameters.text('name'),
  });
  return { json: { allowed } };
}
