import { useState } from "preact/hooks";
import { Select } from "./basics.tsx";

/** A list of this many can be read through. */
const SHORT = 25;

interface LongSelectProps {
  readonly label: string;
  readonly value: string;
  readonly among: readonly (readonly [value: string, wording: string])[];
  onChoose(value: string): void;
}

/** A select with a search box, once it needs one. Typing chooses the first match. */
export function LongSelect({ among, ...props }: LongSelectProps) {
  const [text, setText] = useState("");
  if (among.length <= SHORT) return <Select<string> {...props} among={among} />;
  const matching = (typed: string) =>
    among.filter(([, wording]) => wording.toLowerCase().includes(typed.trim().toLowerCase()));
  const matches = new Set(matching(text));
  return (
    <div class="long-select">
      <Select<string> {...props} among={among.filter((each) => each[0] === props.value || matches.has(each))} />
      <input
        type="search"
        aria-label={`Search for ${props.label.toLowerCase()}`}
        placeholder="Search"
        value={text}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        onInput={({ currentTarget: { value: typed } }) => {
          setText(typed);
          const [first] = typed.trim() ? matching(typed) : [];
          if (first) props.onChoose(first[0]);
        }}
      />
    </div>
  );
}
