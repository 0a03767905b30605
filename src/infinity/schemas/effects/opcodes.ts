// What each effect does. The facts are those of IESDP and Near Infinity.
import type { GameId } from "../../../core/engine.ts";

/** A parameter's label. `meanings.ts` knows what some labels stand for. */
export type Parameter = string;

export interface Opcode {
  readonly name: string;
  /** Empty where it is not used. */
  readonly parameter1: Parameter;
  readonly parameter2: Parameter;
  /** The types that its resource field names, if any. */
  readonly resource: string;
  /** True where it removes or wards off that resource, which then need not exist. */
  readonly isOptional: boolean;
  /** The resource is read only by the Enhanced Editions, or only with this second parameter. */
  readonly needsEnhanced: boolean;
  readonly needsParameter2: number | undefined;
}

// Number, name, first and second parameter, resource. `+` stands for "amount; change", `@` for "creature; IDS file".
// After the resource, `?` marks it optional, `ee` as the Enhanced Editions', and `=1` as needing that second parameter.
const TABLE = `
0 armour class; bonus; armour kind
1 attacks per round; +
2 wake up
3 berserk; ; mode
4 end berserk
5 charm; general type; kind of charm
6 charisma; +
7 set colour; colour; body part
8 steady glow; RGB; body part
9 pulsing glow; RGB; body part and speed
10 constitution; +
11 cure poison
12 damage; amount; damage type
13 kill; quietly; kind of death
14 thaw
15 dexterity; +
16 haste; ; kind
17 hit points; +
18 maximum hit points; +
19 intelligence; +
20 invisibility; ; kind
21 lore; +
22 luck; +
23 morale; +
24 panic; ; mode
25 poison; amount; rate
26 remove curse
27 acid resistance; +
28 cold resistance; +
29 electricity resistance; +
30 fire resistance; +
31 magic damage resistance; +
32 raise dead; ; restore animation
33 save vs. death; +
34 save vs. wands; +
35 save vs. polymorph; +
36 save vs. breath; +
37 save vs. spells; +
38 silence
39 sleep; ; stays asleep when hurt
40 slow
41 sparkle; colour; kind
42 wizard spell slots; amount; levels
43 stone to flesh
44 strength; +
45 stun
46 cure stun
47 end invisibility
48 cure silence
49 wisdom; +
50 brief glow; RGB; body part and speed
51 dark tint; RGB; body part
52 bright tint; RGB; body part
53 change animation; animation; mode
54 THAC0; +
55 slay; @
56 reverse alignment
57 change alignment; ; alignment
58 dispel magic; level; mode
59 move silently; +
60 casting failure; percent; kind of magic
61 fading colour; RGB; body part and speed
62 priest spell slots; amount; levels
63 infravision
64 end infravision
65 blur
66 translucency; amount; mode
67 summon creature; ; allegiance; cre
68 unsummon; with message; ; vvc/bam/vef ?
69 non-detection
70 end non-detection
71 change sex; gender; mode
72 change identifier; value; identifier
73 damage bonus; +
74 blindness
75 cure blindness
76 feeblemind
77 cure feeblemind
78 disease; amount; kind
79 cure disease
80 deafness
81 cure deafness
82 set script; ; script slot; bcs/bs
83 immunity to projectile; ; projectile
84 magical fire resistance; +
85 magical cold resistance; +
86 slashing resistance; +
87 crushing resistance; +
88 piercing resistance; +
89 missile resistance; +
90 open locks; +
91 find traps; +
92 pick pockets; +
93 fatigue; +
94 intoxication; +
95 tracking; +
96 level; +
97 exceptional strength; +
98 regeneration; amount; rate
99 spell duration; percent; kind of magic
100 protection from creatures; @
101 immunity to effect; ; effect
102 immunity to spell level; level
103 change name; text
104 experience; +
105 gold; +
106 morale break; +
107 change portrait; ; size; bmp
108 reputation; +
109 paralyse; @
110 retreat (does nothing)
111 create weapon; amount; ; itm
112 remove item; sound; ; itm ?
113 equip weapon (does nothing)
114 dither
115 detect alignment; ; kind
116 detect invisible
117 reveal area
118 show creatures (does nothing)
119 mirror image
120 immunity to weapons; enchantment; kind
121 visual effect (does nothing)
122 create item; charges; ; itm
123 remove item from backpack; ; ; itm ?
124 dimension door; ; mode
125 unlock
126 movement rate; +
127 summon monsters; power; table; 2da
128 confusion
129 aid; amount
130 bless; amount
131 good chant; amount
132 holy might; amount
133 luck, not cumulative; amount
134 petrify
135 polymorph; ; looks only; cre
136 force visible
137 bad chant; amount
138 play stance; ; stance
139 show text; text
140 casting glow; projectile; kind
141 lighting effect; place; kind
142 portrait icon; ; icon
143 create item in slot; slot; ; itm
144 disable button; ; button
145 disable casting; ; kind of magic
146 cast spell; level; mode; spl
147 learn spell; ; ; spl
148 cast spell at a point; level; mode; spl
149 identify
150 detect traps
151 replace with creature; ; mode; cre
152 play movie; ; ; mve/wbm
153 sanctuary; ; own picture; vvc/bam ee =1
154 entangle picture; ; own picture; vvc/bam ee =1
155 minor globe picture; ; own picture; vvc/bam ee =1
156 missile shield picture; ; own picture; vvc/bam ee =1
157 web; ; own picture; vvc/bam ee =1
158 grease picture; ; own picture; vvc/bam ee =1
159 mirror images; number
160 end sanctuary
161 cure fear
162 cure hold
163 free action
164 cure intoxication
165 pause
166 magic resistance; +
167 missile THAC0; +
168 remove creature
169 prevent portrait icon; ; icon
170 damage animation; ; kind
171 give ability; ; ; spl
172 remove spell; ; ; spl ?
173 poison resistance; amount
174 play sound; ; ; wav
175 hold; @
176 movement rate, despite free action; +
177 use effect file; @; eff
178 THAC0 vs. creatures; @
179 damage vs. creatures; @
180 forbid item; text; ; itm ?
181 forbid item type; item type; mode
182 effect while an item is worn; ; ; itm ?
183 effect while an item type is worn; ; item type; eff ee
184 pass through others; ; on
185 hold, despite free action; @
186 move to area; delay; facing; are
187 store local variable; value
188 aura cleansing; ; on
189 casting speed; amount; mode
190 weapon speed; amount
191 casting level; amount; kind of magic
192 find familiar
193 see invisible; ; on
194 ignore dialogue pause; ; on
195 familiar bond; hit points
196 familiar marker
197 reflect projectile; ; projectile
198 reflect effect; ; effect
199 reflect spell level; level
200 reflect so many spell levels; total; level; spl ee
201 deflect so many spell levels; total; level; spl ee
202 reflect school; ; school
203 reflect spell type; ; spell type
204 immunity to school; ; school
205 immunity to spell type; ; spell type
206 immunity to spell; text; ; spl ?
207 reflect spell; ; ; spl ?
208 minimum hit points; amount
209 power word: kill
210 power word: stun
211 imprisonment
212 freedom
213 maze; ; mode
214 choose a spell; ; source; 2da =0
215 play animation; ; place; vvc/bam/vef
216 level drain; levels
217 power word: sleep; ; stays asleep when hurt
218 stoneskin; skins; with dice; spl ee
219 armour vs. creatures; @
220 remove school; highest level; school
221 remove spell type; highest level; spell type
222 teleport field; range
223 deflect so many levels of a school; total; school; spl ee
224 restoration
225 detect magic
226 deflect so many levels of a spell type; total; spell type; spl ee
227 reflect so many levels of a school; total; school; spl ee
228 reflect so many levels of a spell type; total; spell type; spl ee
229 remove one spell of a school; highest level; school
230 remove one spell of a type; highest level; spell type
231 time stop
232 cast spell on a condition; target; condition; spl
233 proficiency; stars; proficiency
234 create contingency; highest level; spells and kind
235 push; speed; direction
236 project image; ; kind
237 mark as an image; master; kind
238 disintegrate; @
239 farsight; ; mode
240 remove portrait icon; ; icon
241 control creature; controller; kind of charm
242 cure confusion
243 drain charges; amount; ; itm ee ?
244 drain wizard spells; number
245 check for berserk
246 go berserk
247 attack nearest; ; on
248 melee hit effect; ; fists only; eff
249 ranged hit effect; ; ; eff
250 least damage rolled; amount
251 change bard song; ; ; spl
252 set trap; ; ; spl
253 add map note; text; colour
254 remove map note; text
255 create item for days; charges; ; itm
256 stored sequencer; ; ; spl
257 create sequencer; highest level; spells
258 release sequencer; ; ; spl/itm ?
259 spell trap; total; level
260 release sequencer at a point; ; ; spl/itm ?
261 restore a spell; level; kind of magic
262 visual range; +
263 backstab multiplier; +
264 drop items; ; which
265 set global variable; value; mode
266 remove immunity to spell; ; ; spl ?
267 prevent text; text
268 wizard eye
269 shake screen; strength
270 end pause
271 hide body; ; mode
272 repeat effect file; amount; rate; eff
273 clear the air; ; ; 2da ee
274 teleport to target
275 hide in shadows; +
276 detect illusion; +
277 set traps; +
278 to hit; +
279 enable button; ; button
280 force wild surge; ; mode
281 wild surge bonus; +
282 scripting state; value; state
283 use effect file as a curse; @; eff
284 melee THAC0; +
285 melee damage; +
286 missile damage; +
287 hide selection circle
288 fist THAC0; +
289 fist damage; +
290 change title; text; place
291 prevent visual effects; ; on
292 immunity to backstab; ; on
293 run scripts off screen; ; on
294 existence delay; ; value
295 prevent permanent death; ; on
296 prevent animation; ; ; vvc/bam/vef ?
297 immunity to turning; ; on
298 pocket plane
299 chaos shield; amount; icon
300 can be bumped; ; on
301 critical hit bonus; amount; condition
302 use any item; ; on
303 backstab on every hit; ; on
304 raise the party
305 off-hand THAC0; +
306 main-hand THAC0; +
307 track; range
308 immunity to tracking; ; on
309 set local variable; value; mode
310 immunity to time stop; ; on
311 wish
312 immunity to sequester; ; on
313 mark as a high-level ability
314 golem stoneskin; skins
315 hide animation; ; on
316 rest
317 haste, second kind; ; kind
318 immunity to resource; value; test; spl/itm/eff ee ?
319 restrict item; who; kind of restriction
320 change weather; weather
321 remove effects of resource; ; which; spl/itm/eff ?
322 evade area effect
323 turn undead level; +
324 immunity to resource, with message; value; test; spl/itm/eff ?
325 all saves; +
326 apply spell if; value; test; spl
327 Icewind hit animation; place; kind
328 set spell state; ; state
329 slow poison; factor
330 floating text; text; mode
331 summon random monsters; number; table; 2da
332 damage of one type; amount; kind
333 static charge; number; level; spl
334 turn undead
335 seven eyes; spell state; eye; spl ?
336 seven eyes picture; sequence; eye
337 remove effect; its second parameter; effect
338 forbid rest or saving; text; mode
339 alter area animation; change; projectile
340 backstab effect; ; ; spl
341 critical hit effect; ; condition; spl
342 override animation data; value; field
343 swap hit points; ; mode
344 enchantment vs. creatures; @
345 enchantment; level; mode
346 save vs. school; +
360 ignore reputation limit
361 critical miss effect; ; this weapon only; spl
362 critical miss bonus; amount; this weapon only
363 modal state check
365 make unselectable; no dialogue; no scripts
366 apply spell on moving; ; ; spl
367 minimum base stats; ; on
368 play picture until it expires; ; flags; bam
369 play blended picture; RGB; method; bam
370 play picture; RGB; method; bam
371 play picture; RGB; method; bam
372 play picture; RGB; method; bam
373 play picture; RGB; method; bam
374 special spell hit; ; kind
375 play picture with effects; ; kind; bam
376 detect evil
377 speak with dead
378 prayer; amount
379 curse; amount
380 embalm; ; kind
381 hiccups
382 fist of iron
383 transfer hit points; amount; mode`;

let opcodes: ReadonlyMap<number, Opcode> | undefined;

function parseLine(line: string): [number, Opcode] {
  const [number = "", ...words] = line
    .replace("; +", "; amount; change")
    .replace("; @", "; creature; IDS file")
    .split(" ");
  const [name = "", parameter1 = "", parameter2 = "", last = ""] = words.join(" ").split(/; ?/);
  const [resource = "", ...marks] = last.split(" ");
  const needed = marks.find((mark) => mark.startsWith("="));
  const conditions = {
    needsEnhanced: marks.includes("ee"),
    needsParameter2: needed ? Number(needed.slice(1)) : undefined,
  };
  return [Number(number), { name, parameter1, parameter2, resource, isOptional: marks.includes("?"), ...conditions }];
}

interface Edition {
  /** The engine has no effect past this one. */
  readonly last: number;
  /** Past this one, and at these, its effects are its own, and the table does not describe them. */
  readonly lastShared?: number;
  readonly own?: readonly number[];
}

const ENHANCED: Edition = { last: 367 };

const EDITIONS: Partial<Record<GameId, Edition>> = {
  bg1: { last: 191 },
  bg2: { last: 317 },
  bgee: ENHANCED,
  bg2ee: ENHANCED,
  iwdee: ENHANCED,
  pstee: { last: 383 },
  iwd: { last: 298, lastShared: 193, own: [53, 61, 84, 85, 114, 172] },
  iwd2: {
    last: 457,
    lastShared: 193,
    own: [33, 34, 35, 36, 37, 54, 61, 84, 85, 100, 115, 127, 137, 155, 156, 178, 179, 185],
  },
  pst: { last: 212, lastShared: 177, own: [16, 40, 51, 61, 82, 83, 111, 132, 142, 144, 166, 169, 170] },
};

/** Undefined where this game means something else by the number, or nothing is known of it. */
export function opcodeIn(game: GameId, number: number): Opcode | undefined {
  const { lastShared = Infinity, own = [] } = EDITIONS[game] ?? {};
  return number > lastShared || own.includes(number) ? undefined : allOpcodes().get(number);
}

export function readsResource(opcode: Opcode, isEnhanced: boolean, parameter2: number): boolean {
  const { resource, needsEnhanced, needsParameter2 = parameter2 } = opcode;
  return resource !== "" && (isEnhanced || !needsEnhanced) && needsParameter2 === parameter2;
}

export function allOpcodes(): ReadonlyMap<number, Opcode> {
  opcodes ??= new Map(TABLE.trim().split("\n").map(parseLine));
  return opcodes;
}

export function lastOpcodeOf(game: GameId): number {
  return EDITIONS[game]?.last ?? Infinity;
}
