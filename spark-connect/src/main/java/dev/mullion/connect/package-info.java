/** The Spark Connect server: its socket, its guards and the methods of its gRPC service. */
@NullMarked
package dev.mullion.connect;

import org.jspecify.annotations.NullMarked;
