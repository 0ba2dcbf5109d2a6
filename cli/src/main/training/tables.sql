-- The tables of heavy.sql.
CREATE TEMP VIEW made AS
SELECT id,
       pmod(hash(id), 150000L) AS device,
       pmod(hash(id, 1), 300) AS site,
       elt(1 + pmod(hash(id, 2), 4), 'ok', 'warning', 'failed', 'überlastet') AS status,
       'serial-' || pmod(hash(id, 3), 200000) AS serial,
       timestamp_millis(1700000000000 + id * 900 + pmod(hash(id, 4), 5000)) AS ts,
       date_add(DATE '1990-01-01', pmod(hash(id, 5), 15000)) AS day,
       pmod(hash(id, 6), 50000) / 10 AS reading,
       CAST(pmod(hash(id, 7), 1000000) / 100 AS DECIMAL(12, 2)) AS cost
FROM range(400000);

CREATE TABLE tidy USING parquet OPTIONS (compression 'snappy') AS
SELECT *, date_format(ts, 'yyyy-MM-dd HH:mm:ss') AS written FROM made;

CREATE TABLE untidy USING parquet OPTIONS (compression 'zstd') AS
SELECT *, date_format(ts, 'dd MMM yyyy HH:mm:ss') AS written FROM (
  SELECT id, device, if(id % 37 = 0, NULL, site) AS site, nullif(status, 'failed') AS status,
         CASE WHEN id % 5 = 0 THEN 'unknown' WHEN id % 41 > 0 THEN serial END AS serial,
         if(id % 43 = 0, NULL, timestamp_seconds(pmod(hash(id, 8), 1700000000))) AS ts,
         if(id % 19 = 0, NULL, day) AS day, if(id % 23 = 0, NULL, reading) AS reading, if(id % 29 = 0, NULL, cost) AS cost
  FROM tidy);

CREATE TABLE plain USING csv AS SELECT id, site, status, CAST(ts AS TIMESTAMP_NTZ) AS ts, reading, cost FROM tidy;

CREATE VIEW readings AS SELECT * FROM tidy UNION ALL SELECT * FROM untidy;

CREATE VIEW sites AS SELECT CAST(id AS INT) AS site, 'area ' || id % 7 AS area FROM range(280);
