import { expect, test } from 'vitest';
import { printerColumns } from '../../src/model/columns.ts';
import { KindNamer } from '../../src/model/kindNames.ts';
import { crdOf, object, text } from '../support/crds.ts';
import { modelOf, sourceOf } from '../support/derived.ts';

test.each([
  ['apps', 'Deployment', 'deployments', true, 'Deployment deployment deployments watchDeployments'],
  ['storage.k8s.io', 'CSINode', 'csinodes', true, 'CSINode csiNode csiNodes watchCSINodes'],
  ['networking.k8s.io', 'IPAddress', 'ipaddresses', true, 'IPAddress ipAddress ipAddresses watchIPAddresses'],
  ['', 'Endpoints', 'endpoints', true, 'Endpoints endpoints endpointsList watchEndpointsList'],
  ['events.k8s.io', 'Event', 'events', true, 'EventsK8sIoEvent eventsK8sIoEvent eventsK8sIoEvents'],
  ['extensions', 'Ingress', 'ingresses', true, 'ExtensionsIngress extensionsIngress extensionsIngresses'],
  ['cert-manager.io', 'Issuer', 'issuers', false, 'CertManagerIoIssuer certManagerIoIssuer certManagerIoIssuers'],
  ['acme.io', 'DNSPolicy', 'dnspolicies', false, 'AcmeIoDNSPolicy acmeIoDNSPolicy acmeIoDNSPolicies'],
  ['acme.io', 'redis', 'redis', false, 'AcmeIoRedis acmeIoRedis acmeIoRedisList'],
  ['3scale.net', 'Plan', 'plans', false, '_3scaleNetPlan _3scaleNetPlan _3scaleNetPlans watch_3scaleNetPlans'],
])('%s %s', (group, kind, plural, builtIn, expected) => {
  const { typeName, getField, listField, watchField } = new KindNamer().name({ group, kind, plural }, builtIn);
  const names = expected.split(' ');
  expect([typeName, getField, listField, watchField].slice(0, names.length)).toEqual(names);
});

test.each([
  ['UP-TO-DATE', 'upToDate'],
  ['Last Sync', 'lastSync'],
  ['URL', 'url'],
  ['ClusterIP', 'clusterIP'],
  ['Status', 'statusColumn'],
  ['Name', 'nameColumn'],
  // A cluster-scoped kind has no such field, but the name means something else everywhere.
  ['Namespace', 'namespaceColumn'],
  ['Or', 'orColumn'],
  ['2FA', '_2fa'],
])('the column %s is %s', (name, expected) => {
  const [column] = printerColumns([{ name, type: 'string', jsonPath: '.a' }], ['status'], []);
  expect(column.name).toBe(expected);
});

test('a nested type gives way to a kind, and a longer kind to a shorter one, each with a warning', async () => {
  const schema = object({ status: object({ phase: text }) });
  const sources = ['DeviceInput', 'DeviceStatus', 'Device'].map((kind) => crdOf({ group: 'a.io', kind, schema }));
  const [device, input, status] = (await modelOf(sources.map(sourceOf))).kinds.slice(-3);
  expect([device.typeName, status.typeName, input.getField]).toEqual([
    'AIoDevice',
    'AIoDeviceStatus',
    'aIoDeviceInput',
  ]);
  expect(device.warnings).toEqual([expect.stringMatching(/AIoDevice.status is named AIoDeviceStatus_\w{6}/)]);
  expect(input.warnings).toEqual([expect.stringMatching(/served as AIoDeviceInput_\w{6}/)]);
});
