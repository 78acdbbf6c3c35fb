import type { JSX } from 'preact';
import { useContext, useId } from 'preact/hooks';
import { CurrentScope } from '../../view/scope.ts';
import { FIELDS, type FieldName } from './fields.ts';

interface Props {
  name: FieldName;
  value: string;
  /** The cluster must be one of these. For any other field they are suggestions. */
  choices?: string[];
  error?: string;
  /** What the user should know before they save this value. */
  warning?: string;
  onInput(value: string): void;
}

export function Input({ name, value, choices, error, warning, onInput }: Props): JSX.Element {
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
  const scope = useContext(CurrentScope);
  const options = choices?.map((choice) => (
    <option key={choice} value={choice}>
      {name === 'cluster' ? scope?.labelOf(choice) : choice}
    </option>
  ));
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
      {warning && <p class="field-warning">{warning}</p>}
      {error && (
        <p id={`${id}-error`} class="field-error">
          {error}
        </p>
      )}
    </div>
  );
}
