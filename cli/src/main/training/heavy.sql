-- Enough rows for the JVM to compile the usual loops. The start-up cache keeps their profiles, and so spares later
-- runs the slow code that would gather them.
SET TIME ZONE 'Europe/Madrid';

SELECT count(*), max(n), max(a), max(b) FROM (
  SELECT count(*) AS n, sum(reading) AS a, sum(cost) AS b FROM readings GROUP BY year(ts), month(ts), hour(ts));

SELECT max(dayofweek(ts)), max(quarter(ts)), max(day(ts)), sum(minute(ts)), sum(second(ts)), max(date_trunc('day', ts)),
       sum(datediff(add_months(day, site), day)), max(last_day(day)), sum(weekofyear(day)), max(trunc(day, 'month'))
FROM readings;

SELECT max(to_timestamp_ntz(written, 'yyyy-MM-dd HH:mm:ss')), max(CAST(written AS TIMESTAMP)), max(date_format(ts, 'dd/MM/yyyy HH:mm')) FROM tidy;

SELECT sum(hour(to_timestamp_ntz(written, 'dd MMM yyyy HH:mm:ss'))), min(date_format(ts, 'EEE, d MMM yyyy')) FROM untidy;

SELECT count(*), max(n), max(a), max(b) FROM (
  SELECT count(*) AS n, avg(reading) AS a, sum(cost) AS b FROM readings GROUP BY window(ts, '5 minutes'), status);

SELECT count(*), max(n), max(a) FROM (SELECT count(*) AS n, sum(reading) AS a FROM readings GROUP BY window(ts, '1 day'), device);

SELECT count(*), max(n) FROM (SELECT count(DISTINCT serial) AS n FROM readings GROUP BY window(ts, '90 days'));

SELECT count(*), max(a) FROM (SELECT max(reading) AS a, count(*) FROM readings GROUP BY window(ts, '30 days', '10 days'), site);

SELECT count(*), max(a) FROM (SELECT sum(cost) AS a, count(*) FROM readings GROUP BY session_window(ts, '2 hours'), serial);

SELECT sum(a), sum(b), max(c) FROM (
  SELECT max(reading) OVER (PARTITION BY site ORDER BY ts ROWS 5 PRECEDING) AS a, lag(cost) OVER by_time AS b,
         sum(cost) OVER (PARTITION BY site ORDER BY ts RANGE INTERVAL 1 HOUR PRECEDING) AS c
  FROM readings WINDOW by_time AS (PARTITION BY site ORDER BY ts));

SELECT area, sum(cost * (1 - site)), count(*) FROM readings JOIN sites USING (site)
WHERE day >= DATE '1995-01-01' AND status <> 'ok' AND reading < 4000 GROUP BY area ORDER BY area;

SELECT status, count(*), max(ts), sum(reading), sum(cost), max(id), max(site) FROM plain GROUP BY status;
