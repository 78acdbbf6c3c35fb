import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { FIELDS, type FieldName } from './fields.ts';

interface Props {
  name: FieldName;
  value: string;
  /** The cluster must be one of these. For any other field they are suggestions. */
  choices?: string[];
  error?: string;
  onInput(value: string): void;
}

export function Input({ name, value, choices, error, onInput }: Props): JSX.Element {
  const id = useId();
  const { label, example, optional, multiline } = FIELDS[name];
  const control = {
    id,
    name,
    value,
    required: !optional,
    'aria-invalid': error !== undefined,
    'aria-describedby': error && `${id}-error`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onInput(currentTarget.value),
  };
  const text = { ...control, placeholder: example, spellcheck: false, autocapitalize: 'none' as const };
  const options = choices?.map((choice) => <option key={choice}>{choice}</option>);
  return (
    <div class={`field ${name}`}>
      <label for={id}>
        {label} {optional && <small>optional</small>}
      </label>
      {name === 'cluster' ? (
        <select {...control}>{options}</select>
      ) : multiline ? (
        <textarea {...text} />
      ) : (
        <>
          <input {...text} list={`${id}-choices`} autocomplete="off" />
          {options && <datalist id={`${id}-choices`}>{options}</datalist>}
        </>
      )}
      {error && (
        <p id={`${id}-error`} class="field-error">
          {error}
        </p>
      )}
    </div>
  );
}
