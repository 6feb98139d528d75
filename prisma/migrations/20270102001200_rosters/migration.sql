ALTER TABLE employees ADD COLUMN roster jsonb;
