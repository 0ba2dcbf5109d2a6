-- Puts made-up visits into a Kafka topic as JSON, and runs two OVER queries on that stream.
-- Run it with examples/kafka/run, which starts a broker and puts its address in the place of localhost:9092.

SET 'execution.runtime-mode' = 'batch';

CREATE TABLE arrivals (user_id STRING, gender STRING, visitor_time TIMESTAMP(3), age BIGINT)
WITH ('connector' = 'filesystem', 'path' = 'examples/arrivals.csv', 'format' = 'csv');

-- Without 'scan.bounded.mode' the queries would go on for ever.
CREATE TABLE user_visit_log (
  user_id STRING,
  gender STRING,
  visitor_time TIMESTAMP(3),
  age BIGINT,
  WATERMARK FOR visitor_time AS visitor_time
) WITH (
  'connector' = 'kafka',
  'topic' = 'user_visit_log',
  'properties.bootstrap.servers' = 'localhost:9092',
  'format' = 'json',
  'scan.bounded.mode' = 'latest-offset'
);

INSERT INTO user_visit_log SELECT * FROM arrivals;

SET 'execution.runtime-mode' = 'streaming';

-- The greatest age among the last three visitors of the same gender.
SELECT user_id, gender, visitor_time, age,
       MAX(age) OVER (PARTITION BY gender ORDER BY visitor_time
                      ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) AS oldest
FROM user_visit_log
ORDER BY user_id;

-- The same among those of the last two minutes.
SELECT user_id, gender, visitor_time, age,
       MAX(age) OVER (PARTITION BY gender ORDER BY visitor_time
                      RANGE BETWEEN INTERVAL '2' MINUTE PRECEDING AND CURRENT ROW) AS oldest
FROM user_visit_log
ORDER BY user_id;
