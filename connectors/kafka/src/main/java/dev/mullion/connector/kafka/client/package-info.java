/** What reading and writing share: the settings of Kafka's clients, questions to the cluster, and errors. */
@NullMarked
package dev.mullion.connector.kafka.client;

import org.jspecify.annotations.NullMarked;
