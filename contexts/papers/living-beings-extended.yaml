title: Paths in an attribute topology
description: the example of Zhang, Ren, Hong and Li, with a full column, an empty column and two equal rows
source: "Zhang Tao, Ren Hong-lei, Hong Wen-xue, Li Hui (2014). The visualizing calculation of formal concept that based on the attribute topologies. Acta Electronica Sinica 42(5), 925-932"
