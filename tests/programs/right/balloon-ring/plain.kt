fun main(args: Array<String>) {
    readLine()
    val ring = readLine()!!.split(" ").mapIndexed { i, move -> Pair(i + 1, move.toInt()) }.toMutableList()
    var at = 0
    while (true) {
        val (number, move) = ring.removeAt(at)
        println(number)
        if (ring.isEmpty()) return
        at = Math.floorMod(at + move - (if (move > 0) 1 else 0), ring.size)
    }
}
