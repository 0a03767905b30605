/** Tables whose rows the engine takes by position, whatever their labels say (IESDP, GemRB). */
const BY_POSITION = /^(rnd(treas|magic|equip|scrol|wep)|lvlmodwm|25stweap|sprklclr|spawngrp|clab.*)\.2da$/i;

/** Tables in which it looks up a name: of a class, a kit, a companion, an item or an area (IESDP, GemRB). */
const BY_LABEL =
  /^(strtgold|mastarea|rndtres|pdialog|interdia|xplevel|xpcap|luabbr|tooltip|item_use|itemdial|itemexcl|abclasrq|alignmnt|dualclas|hpclass|clasweap|profs|backstab|avprefc)\.2da$/i;

export function isReadByPosition(name: string): boolean {
  return BY_POSITION.test(name);
}

/** How the engine finds a row of the table that goes by any of these names. */
export function rowsReadBy(names: readonly string[]): "position" | "label" | "unknown" {
  if (names.some(isReadByPosition)) return "position";
  return names.some((name) => BY_LABEL.test(name)) ? "label" : "unknown";
}
