export const VOCABULARY: readonly string[] = `
  acorn anchor apple arrow autumn badge baker barn basket beach bell bird blanket boat bread brick bridge brook cabin
  camel candle canyon carpet castle chair cherry city cliff clock cloud coast copper corn crow dance dawn desert door
  dragon dream drum eagle earth elbow engine evening farm feather field finger fire flag flower forest fox friend frost
  garden gate ghost glass goat grape hammer harbor hill honey horse house ice ink island jacket jungle kettle king
  kitchen kite ladder lake lamp lemon letter lion market meadow milk mirror moon mountain music nest night north ocean
  olive orange owl paper path pencil pepper piano pillow planet pocket pond rabbit rain river road rock roof sail salt
  sand school shadow sheep silver sky snow spoon spring star stone storm sugar summer sun table teacher thunder tiger
  tower train tree tulip turtle uncle valley village violin wagon wall water wheel wind window winter wolf yard yellow
`
  .trim()
  .split(/\s+/);
