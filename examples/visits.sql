-- Made-up visits to a web site, in the night of 31 March 2024, when Berlin's clocks went from 02:00 to 03:00.
-- Run it from the project's root: bin/mullion sql examples/visits.sql

SET TIME ZONE 'Europe/Berlin';

CREATE TEMP VIEW visits (time TIMESTAMP, visitor STRING, age INT, page STRING)
USING csv OPTIONS (path 'examples/visits.csv', header true);

-- Visits by local hour. The file's times are in UTC, and there is no hour 2.
SELECT hour(time) AS local_hour, count(*) AS visits
FROM visits
GROUP BY local_hour
ORDER BY local_hour;

-- A sliding window: the last hour, every 30 minutes.
SELECT window.start, window.end, count(*) AS visits, count(DISTINCT visitor) AS visitors
FROM visits
GROUP BY window(time, '1 hour', '30 minutes')
ORDER BY start;

-- Sessions: a visitor's session ends after 15 minutes without a visit.
SELECT visitor, session_window.start, session_window.end, count(*) AS pages
FROM visits
GROUP BY visitor, session_window(time, '15 minutes')
ORDER BY start;

-- At each visit to the home page, the oldest of its last three visitors.
SELECT time, visitor, age,
       max_by(visitor, age) OVER last_three AS oldest,
       max(age) OVER last_three AS oldest_age
FROM visits
WHERE page = '/home'
WINDOW last_three AS (ORDER BY time ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)
ORDER BY time;
