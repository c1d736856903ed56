// The small parts that every tab is made of.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

export const count = (number: number) => number.toLocaleString("en");

/** `Object.keys`, for a table that is known to have no others. */
export const keysOf = <K extends string>(table: Record<K, unknown>) => Object.keys(table) as K[];

export const freshSeed = () => Math.floor(Math.random() * 2 ** 32);

interface ButtonProps {
  icon?: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function Button({ icon, label, ...rest }: ButtonProps) {
  return (
    <button type="button" class="button" {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: IconName }) {
  return (
    <button
      type="button"
      class={`icon-button icon-button-${icon}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

interface ChoiceProps<K extends string> {
  label: string;
  /** The label of each value. */
  options: Record<K, string>;
  value: NoInfer<K>;
  disabled?: boolean;
  onChange(value: NoInfer<K>): void;
}

export function Select<K extends string>({ label, options, value, disabled, onChange }: ChoiceProps<K>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value as K)}
      >
        {keysOf(options).map((key) => (
          <option key={key} value={key}>
            {options[key]}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}) {
  return (
    <label class="switch">
      {label}
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

export interface Tool {
  label: string;
  /** An icon, or else the class of a swatch. */
  icon?: IconName;
  swatch?: string;
}

export function Tools<K extends string>({ tools, chosen }: { tools: Record<K, Tool>; chosen: Signal<K> }) {
  return (
    <div class="tools" role="radiogroup" aria-label="Tool">
      {keysOf(tools).map((key) => {
        const { label, icon, swatch } = tools[key];
        return (
          <label key={key}>
            <input
              type="radio"
              name="tool"
              checked={chosen.value === key}
              onChange={() => (chosen.value = key)}
            />
            {icon ? <Icon name={icon} /> : <i class={`swatch ${swatch}`} />}
            {label}
          </label>
        );
      })}
    </div>
  );
}

/** Named figures, in a row. */
export function Figures({ figures }: { figures: Record<string, ComponentChildren> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-figure={name}>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What each class of swatch stands for. */
export function Legend({ entries }: { entries: Record<string, string> }) {
  return (
    <ul class="legend">
      {Object.entries(entries).map(([swatch, meaning]) => (
        <li key={swatch}>
          <i class={`swatch ${swatch}`} />
          {meaning}
        </li>
      ))}
    </ul>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** What each key does. */
export function Keys({ keys }: { keys: Record<string, string> }) {
  return (
    <details class="keys">
      <summary>Keyboard</summary>
      <dl>
        {Object.entries(keys).map(([key, effect]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
