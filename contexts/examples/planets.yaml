title: The planets
description: measurements scaled into attributes, with the kind of planet as the decision
source: equatorial diameters and mean distances from the Sun, rounded
decision: [kind]
scales:
  diameter (km): {ordinal: [10000, 100000]}
  distance (au): {bins: [2, 15]}
