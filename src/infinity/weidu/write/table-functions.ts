// The WeiDU functions that table patches call. SET_2DA_ENTRY would not do: it counts only rows of a given width,
// misses by one column in an indented row, fails in a short row, and writes ~009~ as 9.

const FUNCTIONS: Readonly<Record<string, string>> = {
  modscry_set_cell: `
// Sets a cell, in the row with this label or at this position (from 0). Without a column, it sets the label.
DEFINE_PATCH_FUNCTION modscry_set_cell INT_VAR position = "-1" STR_VAR row = "" column = "" value = "" BEGIN
  LPF modscry_find_row INT_VAR position STR_VAR row RET at header END
  LPF modscry_fill_row INT_VAR at header END
  LPF modscry_word INT_VAR from = at RET start stop END
  TEXT_SPRINT name ""
  WHILE NOT (~%name%~ STRING_EQUAL_CASE ~%column%~) BEGIN
    LPF modscry_word INT_VAR from = header RET header = stop name = word END
    PATCH_IF ~%name%~ STRING_EQUAL "" BEGIN PATCH_FAIL ~%SOURCE_FILE% has no column %column%.~ END
    LPF modscry_word INT_VAR from = stop RET start stop END
  END
  LPF modscry_put INT_VAR start stop STR_VAR text = EVAL ~%value%~ END
END`,

  modscry_add_row: `
// Adds a row at the end, or before another. Where another mod has taken its number, it gets the next free one.
DEFINE_PATCH_FUNCTION modscry_add_row INT_VAR may_repeat = 0 STR_VAR row = "" values = "" before = "" BEGIN
  LPF modscry_find_row INT_VAR required = 0 STR_VAR row RET at header END
  WHILE at >= 0 AND NOT may_repeat BEGIN
    PATCH_IF ~%row%~ STRING_MATCHES_REGEXP ~[0-9]+$~ BEGIN PATCH_FAIL ~%SOURCE_FILE% has a row %row% already.~ END
    SET row += 1
    LPF modscry_find_row INT_VAR required = 0 STR_VAR row RET at END
  END
  SET at = BUFFER_LENGTH
  PATCH_IF ~%before%~ STRING_COMPARE "" BEGIN
    LPF modscry_find_row STR_VAR row = EVAL ~%before%~ RET at END
  END ELSE PATCH_IF INDEX_BUFFER (~%LNL%~ (at - 1)) < 0 BEGIN
    LPF modscry_put INT_VAR start = at stop = at STR_VAR text = EVAL ~%WNL%~ END
    SET at = BUFFER_LENGTH
  END
  LPF modscry_put INT_VAR start = at stop = at STR_VAR text = EVAL ~%row% %values%%WNL%~ END
  LPF modscry_fill_row INT_VAR at header END
END`,

  modscry_remove_row: `
DEFINE_PATCH_FUNCTION modscry_remove_row INT_VAR position = "-1" STR_VAR row = "" BEGIN
  LPF modscry_find_row INT_VAR position STR_VAR row RET at END
  SET stop = INDEX_BUFFER (~%LNL%~ at) + 1
  DELETE_BYTES at ((stop ? stop : BUFFER_LENGTH) - at)
END`,

  modscry_add_column: `
// Adds a column at the end, with the default value in each row, unless the table has it already.
DEFINE_PATCH_FUNCTION modscry_add_column STR_VAR column = "" BEGIN
  LPF modscry_find_row INT_VAR required = 0 position = 0 RET header END
  LPF modscry_word INT_VAR from = header RET start stop word END
  WHILE start < stop AND NOT (~%word%~ STRING_EQUAL_CASE ~%column%~) BEGIN
    LPF modscry_word INT_VAR from = stop RET start stop word END
  END
  PATCH_IF start = stop BEGIN LPF modscry_put INT_VAR start stop STR_VAR text = EVAL ~ %column%~ END END
  SET at = INDEX_BUFFER (~%LNL%[ %TAB%]*[^ %TAB%%WNL%]~ header) + 1
  WHILE at > 0 BEGIN
    LPF modscry_fill_row INT_VAR at header END
    SET at = INDEX_BUFFER (~%LNL%[ %TAB%]*[^ %TAB%%WNL%]~ at) + 1
  END
END`,

  modscry_set_default: `
DEFINE_PATCH_FUNCTION modscry_set_default STR_VAR value = "" BEGIN
  LPF modscry_word INT_VAR from = INDEX_BUFFER (~%LNL%~) + 1 RET start stop END
  LPF modscry_put INT_VAR start stop STR_VAR text = EVAL ~%value%~ END
END`,

  modscry_find_row: String.raw`
// Where a row starts, or -1, and where the line of column names starts.
DEFINE_PATCH_FUNCTION modscry_find_row INT_VAR position = "-1" required = 1 STR_VAR row = "" RET at header BEGIN
  SET header = INDEX_BUFFER (~%LNL%~ (INDEX_BUFFER (~%LNL%~) + 1)) + 1
  QUOTE label ~%row%~
  SET at = position < 0 ? INDEX_BUFFER (~%LNL%[ %TAB%]*%label%\([ %TAB%%MNL%]\|$\)~ header) + 1 : header
  FOR (passed = 0; passed <= position AND at > 0; ++passed) BEGIN
    SET at = INDEX_BUFFER (~%LNL%[ %TAB%]*[^ %TAB%%WNL%]~ at) + 1
  END
  PATCH_IF at = 0 BEGIN
    PATCH_IF required BEGIN PATCH_FAIL ~%SOURCE_FILE% has no row %row%.~ END
    SET at = "-1"
  END
END`,

  modscry_fill_row: `
// Fills a short row up with the default value, which is what the game reads there.
DEFINE_PATCH_FUNCTION modscry_fill_row INT_VAR at = 0 header = 0 BEGIN
  LPF modscry_word INT_VAR from = INDEX_BUFFER (~%LNL%~) + 1 RET default = word END
  LPF modscry_word INT_VAR from = at RET stop END
  LPF modscry_word INT_VAR from = header RET header = stop name = word END
  WHILE ~%name%~ STRING_COMPARE "" BEGIN
    LPF modscry_word INT_VAR from = stop RET start stop END
    PATCH_IF start = stop BEGIN
      LPF modscry_put INT_VAR start stop STR_VAR text = EVAL ~ %default%~ END
      LPF modscry_word INT_VAR from = start RET stop END
    END
    LPF modscry_word INT_VAR from = header RET header = stop name = word END
  END
END`,

  modscry_word: String.raw`
// The next word of a line. It is empty at the line's end.
DEFINE_PATCH_FUNCTION modscry_word INT_VAR from = 0 RET start stop word BEGIN
  SET start = INDEX_BUFFER (~[^ %TAB%]\|$~ from)
  SET stop = INDEX_BUFFER (~[ %TAB%%MNL%]\|$~ start)
  READ_ASCII start word (stop - start)
END`,

  modscry_put: `
DEFINE_PATCH_FUNCTION modscry_put INT_VAR start = 0 stop = 0 STR_VAR text = "" BEGIN
  DELETE_BYTES start (stop - start)
  INSERT_BYTES start (STRING_LENGTH ~%text%~)
  WRITE_ASCIIE start ~%text%~
END`,
};

/** The definitions of the functions that some code calls, and of those that they call. */
export function tableFunctionsFor(code: string): string[] {
  const needed: string[] = [];
  // Each function is listed before those that it calls.
  for (const [name, text] of Object.entries(FUNCTIONS))
    if ([code, ...needed].some((caller) => caller.includes(`LPF ${name} `))) needed.push(text.trim());
  return needed;
}
