ALTER TABLE employees ADD "leaveYearStart" text;
