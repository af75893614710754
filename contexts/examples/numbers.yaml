title: The numbers 1 to 20
description: six properties of small numbers, in a Burmeister file
