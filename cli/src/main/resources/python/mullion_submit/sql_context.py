"""SQLContext and HiveContext, whose other methods only call their session."""

from typing import Any

import pyspark.sql
from pyspark.sql import DataFrame

from mullion_submit.context import SparkContext


class SQLContext(pyspark.sql.SQLContext):
    def __init__(self, sparkContext: SparkContext, sparkSession: Any = None) -> None:
        # Scripts also pass a session here, which classic Spark takes.
        context: SparkContext = getattr(sparkContext, "sparkContext", sparkContext)
        self._sc = context
        self.sparkSession = sparkSession or context.session

    @classmethod
    def getOrCreate(cls, sc: Any) -> "SQLContext":
        return cls(sc)

    def tables(self, dbName: str | None = None) -> DataFrame:
        if dbName is None:
            return self.sql("SHOW TABLES")
        return self.sql(f"SHOW TABLES IN `{dbName.replace('`', '``')}`")

    def tableNames(self, dbName: str | None = None) -> list[str]:
        return [table.tableName for table in self.tables(dbName).collect()]

    def cacheTable(self, tableName: str) -> None:
        self.sparkSession.catalog.cacheTable(tableName)

    def uncacheTable(self, tableName: str) -> None:
        self.sparkSession.catalog.uncacheTable(tableName)

    def clearCache(self) -> None:
        self.sparkSession.catalog.clearCache()

    def refreshTable(self, tableName: str) -> None:
        self.sparkSession.catalog.refreshTable(tableName)

    @property
    def read(self) -> Any:
        return self.sparkSession.read

    @property
    def readStream(self) -> Any:
        return self.sparkSession.readStream

    @property
    def streams(self) -> Any:
        return self.sparkSession.streams
