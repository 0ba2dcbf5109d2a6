"""What the stock client makes of a connection that is lost, which a relay here cuts on cue."""

import contextlib
import socket
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import Server, WithServer, eventually
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession


class Relay:
    """Passes connections on to a port, and can lose what the open ones carry."""

    def __init__(self, port):
        self.port = port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.remote = f"sc://127.0.0.1:{self.listener.getsockname()[1]}"
        self.ends, self.deaf = [], set()
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                server = socket.create_connection(("127.0.0.1", self.port))
                self.ends.append((client, server))
                for pair in (client, server), (server, client):
                    threading.Thread(target=self.copy, args=pair, daemon=True).start()

    def copy(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if target not in self.deaf:
                    target.sendall(data)

    def lose_answers(self):
        self.deaf.update(client for client, server in self.ends)

    def cut(self, server_notices=True):
        for client, server in list(self.ends):
            for end in [server, client] if server_notices else [client]:
                with contextlib.suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        for end in [self.listener, *sum(self.ends, ())]:
            end.close()


class ConnectionsTest(WithServer):
    def setUp(self):
        self.relay = self.enterContext(contextlib.closing(Relay(self.server.port)))
        self.threads = self.enterContext(ThreadPoolExecutor())
        self.relayed = SparkSession.builder.remote(self.relay.remote).create()
        self.addCleanup(self.relayed.stop)
        self.out = self.folder / self.id()

    def written(self):
        return self.spark.read.parquet(str(self.out)).count()

    def without_its_answer(self, write):
        """Starts a write, and returns once it is committed."""
        self.relayed.range(1).count()
        self.relay.lose_answers()
        call = self.threads.submit(write)
        eventually((self.out / "_SUCCESS").exists)
        eventually(lambda: not list(self.out.glob(".mullion-write*")))
        return call

    def test_a_write_whose_answer_is_lost_happens_once(self):
        writer = self.relayed.range(5).write.mode("append")
        call = self.without_its_answer(lambda: writer.parquet(str(self.out)))
        self.relay.cut()
        # The server may still have been in the write's last moment, and then cannot vouch for it.
        if call.exception():
            self.assertIn("connection was lost", str(call.exception()))
        self.assertEqual(self.written(), 5)

    def test_a_restarted_server_does_not_repeat_a_write(self):
        writer = self.relayed.range(5).write.mode("append")
        call = self.without_its_answer(lambda: writer.parquet(str(self.out)))
        (self.folder / "next").mkdir()
        with Server(self.folder / "next") as restarted:
            self.relay.port = restarted.port
            self.relay.cut()
            self.assertRaisesRegex(PySparkException, "SESSION_CHANGED", call.result)
            self.relayed.stop()
        self.assertEqual(self.written(), 5)

    def test_a_result_that_is_cut_short_is_an_error(self):
        rows = self.relayed.range(10**15).toLocalIterator()
        self.assertEqual(next(rows).id, 0)
        self.relay.cut()
        self.assertRaisesRegex(PySparkException, "connection was lost", all, map(len, rows))
        self.assertEqual(self.relayed.range(3).count(), 3)

    def test_a_running_write_is_stopped_also_if_the_server_has_not_noticed(self):
        endless = self.relayed.range(10**15).where("hash(id) = id + 1")
        call = self.threads.submit(endless.write.parquet, str(self.out))
        eventually(self.out.exists)
        self.relay.cut(server_notices=False)
        self.assertRaisesRegex(PySparkException, "statement was stopped", call.result)
        self.assertFalse(self.out.exists())

    def test_a_row_may_be_larger_than_a_message(self):
        row = self.spark.sql("SELECT repeat('x', 130 * 1024 * 1024) AS text").toArrow()
        self.assertEqual(row["text"].nbytes >> 20, 130)


if __name__ == "__main__":
    unittest.main()
