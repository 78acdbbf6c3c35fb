import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { type Key, pathOf } from '../view/dialogs.ts';
import { CurrentScope } from '../view/scope.ts';

/** A cluster's short name. The tooltip has it in full. */
export function ClusterName({ name }: { name: string }): JSX.Element {
  return <span title={name}>{useContext(CurrentScope)?.labelOf(name) ?? name}</span>;
}

/** An object's name, and its cluster where there is a choice of them. */
export function Subject({ target }: { target: Key }): JSX.Element {
  return (
    <>
      {pathOf(target)}
      {useContext(CurrentScope)?.several && (
        <span class="quiet">
          {' in '}
          <ClusterName name={target.cluster} />
        </span>
      )}
    </>
  );
}
