package pixel

func door() *sheet {
	return written(`
		..#######..
		.#xxxxxxx#.
		#xwwxwwxwx#
		#xWwxWwxWx#
		#xWwxWwxWx#
		#xuuuuuuux#
		#xWwxWwxWx#
		#xWwxWwxWx#
		#xWwxWwxSx#
		#xWwxWwxux#
		#xWwxWwxWx#
		#xWwxWwxWx#
		#xuuuuuuux#
		#xWwxWwxWx#
		#xwwxwwxwx#
		###########
		tSSSSSSSSSt
		tssssssssst`)
}

func window() *sheet {
	return written(`
		.xxxxxxxxx.
		.xyyyxyyyx.
		.xyYYxYYyx.
		.xYYYxYYYx.
		.xxxxxxxxx.
		.xYYYxYYYx.
		.xyYYxYYyx.
		.lolLlOllo.
		#WWWWWWWWW#
		.xxxxxxxxx.`)
}

func chimney() *sheet {
	return written(`
		##########
		#SSSSSSSS#
		#S######s#
		#ssssssst#
		.########.
		.#stsstt#.
		.#ttttuu#.
		.#sstssu#.
		.#ttttuu#.
		.#stsstu#.
		.########.`)
}

func lantern() *sheet {
	return written(`
		...#...
		..#u#..
		.#tuu#.
		#######
		.#yYy#.
		.#YYY#.
		.#YYY#.
		.#yYy#.
		.#####.`)
}

func boulder() *sheet {
	return written(`
		...uuuuu....
		..uSSSSsu...
		.uSSSSsssuu.
		uSSSsssstsu#
		usssssttsSt#
		#sststttstt#
		#tttttuttuu#
		.##uuuuuu##.`)
}

func reeds() *sheet {
	return written(`
		..w......
		..w...w..
		..x...w..
		..l...x..
		L.l...l..
		L.l.L.l.L
		.Ll.L.l.L
		.Ll.l.lL.
		.lkLl.kl.
		..klkLk..
		..kkkkk..`)
}

func lilyPad() *sheet { return written(`.LLLl.. LLLl.oO lLll.oo .kllll.`) }

func duck() *sheet {
	return written(`
		......###..
		.....#OOO#.
		.....#O#Oyy
		##...#OOO#.
		#O####OO#..
		#OOSSOOOO#.
		#OSOOOOOO#.
		.#OSSSOOO#.
		.#SOOOOSS#.
		..#SSSSS#..
		...#yy##...
		....yy.....`)
}

// hero returns a frame of the walk, facing right.
func hero(frame int) *sheet {
	legs := [...]string{
		`...#cc#cc#.. ...#cc#cc#.. ...#xx#xxx#. ...########.`,
		`...#cc#cc#.. ..#cc#.#cc#. ..#xx#.#xxx# ..###..#####`,
		`...#cccc#... ....#ccc#... ....#xxxx#.. ....######..`,
	}
	return written(`
		...######...
		..#WDDDDW#..
		.##WDDDDW##.
		#DDvCCCCvDD#
		#WDDDDDDDDW#
		.##xxFFFF##.
		..#xF#FF##..
		..#xFFFFF#..
		...#FFoF#...
		..#vCCCCC#..
		.#vCCCOCCC#.
		.#vvCCCCCv#.
		.#FvCCOCvF#.
		..#xxyxxx#..
		` + legs[frame])
}
