// Lays a flow out as a tree, in which no ribbons cross. A row that is reached twice is opened only once.
import { approximate } from "../../../core/numbers.ts";
import { counted } from "../../../core/words.ts";
import type { FlowEdge, FlowNode, Outcome, PlaceholderLoot } from "../../../infinity/loot/answers.ts";
import { isLost, outcomeLabel } from "./outcomes.ts";

export interface Branch {
  readonly label: string;
  /** Out of all drops. */
  readonly share: number;
  readonly tone: "row" | "item" | "muted" | "wrong";
  readonly row?: FlowNode;
  readonly branches: readonly Branch[];
}

const ITEMS_FOR_EACH_ROW = 4;

export function flowTree({ flow, outcomes }: PlaceholderLoot, isWhole: boolean): Branch | undefined {
  const rows = new Map(flow.nodes.map((node) => [node.id, node]));
  const ends = new Map(outcomes.map((outcome) => [outcome.id, outcome]));
  const opened = new Set<FlowNode>();

  const branchOf = (row: FlowNode, share: number, depth: number): Branch => {
    if (opened.has(row) || depth > row.depth)
      return { label: `${row.name} again`, share, tone: "row", row, branches: [] };
    opened.add(row);
    const edges = flow.edges.filter(({ from }) => from === row.id).sort((a, b) => shareOf(b) - shareOf(a));
    const leaves = edges.flatMap((edge) => {
      const outcome = ends.get(edge.to);
      return outcome ? [{ outcome, share: shareOf(edge) }] : [];
    });
    const deeper = edges.flatMap((edge) => {
      const next = rows.get(edge.to);
      return next ? [branchOf(next, shareOf(edge), depth + 1)] : [];
    });
    return { label: row.name, share, tone: "row", row, branches: [...foldedLeaves(leaves, isWhole), ...deeper] };
  };
  return flow.nodes[0] && branchOf(flow.nodes[0], 1, 0);
}

function shareOf({ chance }: FlowEdge): number {
  return approximate(chance);
}

/** Gold is one leaf, and so is the tail of items. A fault is never folded away. */
function foldedLeaves(leaves: readonly { outcome: Outcome; share: number }[], isWhole: boolean): Branch[] {
  const gold = leaves.filter(({ outcome }) => outcome.kind === "gold");
  const items = leaves.filter(({ outcome }) => outcome.kind === "item" && !isLost(outcome));
  const tail = isWhole || items.length <= ITEMS_FOR_EACH_ROW + 1 ? [] : items.slice(ITEMS_FOR_EACH_ROW);
  const merged = (group: typeof leaves, label: string, tone: Branch["tone"]): Branch[] =>
    group.length === 0 ? [] : [{ label, tone, share: group.reduce((sum, { share }) => sum + share, 0), branches: [] }];
  const amounts = gold.map(({ outcome }) => outcome.amount ?? 0);
  const range = [...new Set([Math.min(...amounts), Math.max(...amounts)])].join(" to ");
  return [
    ...merged(gold, `${range} gold`, "item"),
    ...leaves
      .filter((leaf) => !gold.includes(leaf) && !tail.includes(leaf))
      .flatMap((leaf) => {
        const tone = isLost(leaf.outcome) ? "wrong" : leaf.outcome.kind === "nothing" ? "muted" : "item";
        return merged([leaf], outcomeLabel(leaf.outcome) + (tone === "wrong" ? " (lost)" : ""), tone);
      }),
    ...merged(tail, counted(tail.length, "other item"), "item"),
  ];
}
