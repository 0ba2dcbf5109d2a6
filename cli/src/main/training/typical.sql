-- What bin/mullion runs, besides the example, to fill the JVM's start-up cache. Paths are from the project's root.
SELECT 1;

CREATE TEMP VIEW events USING parquet OPTIONS (path 'cli/src/main/training/events.parquet');

SELECT * FROM 'examples/visits.csv' LIMIT 5;

SELECT kind, window.start, count(*), sum(amount), avg(price), min(ts), max(price)
FROM events
WHERE amount > 1 AND kind IN ('a', 'b') AND ts >= '2024-01-01'
GROUP BY kind, window(ts, '1 hour')
HAVING count(*) > 0
ORDER BY 3 DESC, kind
LIMIT 10;

SELECT to_date(ts), year(ts), date_trunc('day', ts), date_format(ts, 'yyyy-MM-dd HH:mm'), ts + INTERVAL 1 DAY,
       from_utc_timestamp(ts, 'Asia/Tokyo'), to_timestamp(CAST(ts AS STRING)), round(price * 1.5, 2),
       CASE WHEN amount % 2 = 0 THEN kind || '!' ELSE coalesce(kind, '') END
FROM events;

WITH kinds AS (SELECT * FROM VALUES ('a', 1.5), ('b', 2.5) AS t(kind, weight))
SELECT kind, row_number() OVER by_time, lag(amount) OVER by_time,
       sum(amount * weight) OVER (PARTITION BY kind ORDER BY ts RANGE INTERVAL 2 HOURS PRECEDING)
FROM events JOIN kinds USING (kind)
WINDOW by_time AS (PARTITION BY kind ORDER BY ts);

SELECT DISTINCT id % 3 FROM range(10000) UNION ALL SELECT count(*) FROM events;

SET 'execution.runtime-mode' = 'streaming';

CREATE TABLE arrivals (id STRING, gender STRING, ts TIMESTAMP(3), age BIGINT, WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = 'examples/arrivals.csv', 'format' = 'csv');

CREATE TABLE discard (gender STRING, n BIGINT) WITH ('connector' = 'blackhole');

INSERT INTO discard
SELECT gender, count(*) FROM TABLE(TUMBLE(TABLE arrivals, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY gender, window_start, window_end;

SELECT id, max(age) OVER (PARTITION BY gender ORDER BY ts ROWS 2 PRECEDING) FROM arrivals;
