// Which dialog is open, as part of the address: `#open=gitjob&in=prod&name=ci/site`.
import { type Changes, navigate, useAddress } from './address.ts';

export type DialogName = 'node' | 'drain' | 'gitjob' | 'new' | 'edit' | 'trigger' | 'cancel' | 'delete';

/** Names an object. A Node's namespace is empty. */
export type Key = {
  cluster: string;
  namespace: string;
  name: string;
};

export function keyOf(object: { _cluster?: string | null; namespace?: string | null; name: string }): Key {
  return { cluster: object._cluster ?? '', namespace: object.namespace ?? '', name: object.name };
}

export function pathOf({ namespace, name }: Key): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** The changes to the address that open a dialog. */
export function opening(dialog: DialogName, key?: Key, run?: string): Changes {
  return { open: dialog, in: key?.cluster, name: key && pathOf(key), run };
}

export function closeDialog(): void {
  navigate({ open: undefined, in: undefined, name: undefined, run: undefined });
}

/** An address that was typed by hand may leave the cluster out, and then means `home`. */
export function useOpenDialog(home: string): { dialog?: DialogName; key: Key; run?: string } {
  const address = useAddress();
  const [name = '', namespace = ''] = (address.get('name') ?? '').split('/').reverse();
  return {
    dialog: (address.get('open') ?? undefined) as DialogName | undefined,
    key: { cluster: address.get('in') ?? home, namespace, name },
    run: address.get('run') ?? undefined,
  };
}
