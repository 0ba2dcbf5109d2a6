package dev.mullion.planner.analyzer;

import org.jspecify.annotations.Nullable;

/**
 * An immutable map from ints, which shares all but one path with the map that it is made from. Each level branches on
 * the key's next bit, so it needs no balancing.
 */
final class IntTree<V> {
    private record Node<V>(
            int key,
            V value,
            @Nullable Node<V> even,
            @Nullable Node<V> odd) {}

    private final @Nullable Node<V> root;

    IntTree() {
        this(null);
    }

    private IntTree(@Nullable Node<V> root) {
        this.root = root;
    }

    @Nullable
    V get(int key) {
        Node<V> node = root;
        for (int bits = key; node != null && node.key != key; bits >>>= 1) {
            node = (bits & 1) == 0 ? node.even : node.odd;
        }
        return node == null ? null : node.value;
    }

    IntTree<V> with(int key, V value) {
        return new IntTree<>(put(root, key, key, value));
    }

    private Node<V> put(@Nullable Node<V> node, int bits, int key, V value) {
        if (node == null) {
            return new Node<>(key, value, null, null);
        }
        if (node.key == key) {
            return new Node<>(key, value, node.even, node.odd);
        }
        return (bits & 1) == 0
                ? new Node<>(node.key, node.value, put(node.even, bits >>> 1, key, value), node.odd)
                : new Node<>(node.key, node.value, node.even, put(node.odd, bits >>> 1, key, value));
    }
}
