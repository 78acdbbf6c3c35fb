// Several real control planes behind one kubeconfig, with a fault proxy in front of each.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubeconfigOf } from '../../src/sandbox/kubeconfig.ts';
import { unique } from './cluster.ts';
import { faultProxy } from './faultProxy.ts';

/** `planes` are by context name, and the first is the current context. Several names may share a control plane. */
export async function fleetOf(planes) {
  const entries = Object.entries(planes);
  const proxies = Object.fromEntries(
    await Promise.all(entries.map(async ([name, each]) => [name, await faultProxy(each)])),
  );
  const kubeconfig = join(entries[0][1].folder, unique('fleet'));
  const contextOf = (name) => ({
    cluster: { server: proxies[name].url, 'certificate-authority': planes[name].certFile },
    user: { token: planes[name].tokens.admin },
  });
  const fleet = {
    kubeconfig,
    proxies,
    /** What `gatewayOn` needs in order to serve them all. */
    options: { kubeconfig, clusters: ['all'] },
    /** Replaces the kubeconfig with this text, in one step. */
    write(text) {
      writeFileSync(`${kubeconfig}.new`, text);
      renameSync(`${kubeconfig}.new`, kubeconfig);
    },
    /** Leaves only these contexts in the kubeconfig. */
    keep: (...names) => fleet.write(kubeconfigOf(Object.fromEntries(names.map((name) => [name, contextOf(name)])))),
  };
  fleet.keep(...Object.keys(planes));
  return fleet;
}

/** Makes a cluster accept connections and never answer. Returns the function that ends this. */
export function hang(proxy) {
  const held = [];
  for (const watch of proxy.watches()) watch.silence();
  proxy.intercept = (call) => held.push(call);
  return () => {
    proxy.intercept = undefined;
    for (const call of [...held, ...proxy.watches()]) call.cut();
  };
}

/** The state that a watch's messages add up to: its items, by id. */
export function stateOf(messages) {
  const items = new Map();
  for (const { data } of messages) {
    const changes = Object.values(data ?? {})[0];
    if (changes?.reset) items.clear();
    for (const { id } of changes?.removed ?? []) items.delete(id);
    for (const item of changes?.upserted ?? []) items.set(item.id, item);
  }
  return items;
}
