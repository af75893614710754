"""Tables with decisions, scales and missing values, as the files of a project. All but tennis are invented."""

import numpy as np

TENNIS = """\
day,outlook,temp,humidity,wind,play
D1,sunny,hot,high,weak,no
D2,sunny,hot,high,strong,no
D3,overcast,hot,high,weak,yes
D4,rain,mild,high,weak,yes
D5,rain,cool,normal,weak,yes
D6,rain,cool,normal,strong,no
D7,overcast,cool,normal,strong,yes
D8,sunny,mild,high,weak,no
D9,sunny,cool,normal,weak,yes
D10,rain,mild,normal,weak,yes
D11,sunny,mild,normal,strong,yes
D12,overcast,mild,high,strong,yes
D13,overcast,hot,normal,weak,yes
D14,rain,mild,high,strong,no
"""
"""Quinlan's example, 1986."""
GAPS = """\
name,age,colour,rich,buys
p,10,red,no,no
q,30,green,yes,yes
r,70,red,yes,yes
t,70,green,yes,yes
u,30,red,no,no
v,10,green,no,no
w,10,blue,no,yes
x,30,green,yes,?
y,70,red,?,yes
z,NA,green,yes,yes
s,NA,NA,no,no
"""


def beetles():
    """Three kinds of 30 beetles each: the small ones, the large ones of the forest, and the rest."""
    rng, lines = np.random.default_rng(0), ["name,length,weight,home,kind"]
    for i in range(90):
        kind = ("ant", "bark", "dung")[i % 3]
        length = rng.uniform(2.1, 4.6) if kind == "ant" else rng.uniform(5.4, 12)
        home = "forest" if kind == "bark" or i % 10 == 0 else ("field", "shore")[i % 2]
        lines.append(f"b{i},{length:.1f},{length * 9 + rng.normal(20, 6):.0f},{home},{kind}")
    return "\n".join(lines) + "\n"


def holes():
    """A random cross table with so many unknown cells that every kind of reason occurs."""
    cells = np.random.default_rng(3).choice(["X", "", "?"], (12, 8), p=[0.45, 0.35, 0.2])
    return ",a,b,c,d,e,f,g,h\n" + "".join(f"o{g},{','.join(row)}\n" for g, row in enumerate(cells))


FILES = {
    "holes.csv": holes(),
    "tennis.csv": TENNIS,
    "tennis.yaml": "decision: [play]\nscales: {play: nominal}",
    "gaps.csv": GAPS,
    "gaps.yaml": "decision: [buys]\nscales: {age: {ordinal: [18, 65]}}\nmin_confidence: 0.6\nmin_support: 2",
    "never.csv": ",a,b,c,d,never\n1,X,,X,X,\n2,X,X,,X,\n3,,X,X,,\n",
    "never.yaml": "decision: [d, never]",
    "beetles.csv": beetles(),
    "beetles.yaml": "decision: [kind]",
}
