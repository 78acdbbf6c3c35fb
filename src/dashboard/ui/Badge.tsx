import type { ComponentChildren, JSX } from 'preact';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'plain' | 'unsure';

/** A state, as the page words and colours it. */
export interface Status {
  label: string;
  tone: Tone;
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ label, tone }: Status): JSX.Element {
  return <Badge tone={tone}>{label}</Badge>;
}
