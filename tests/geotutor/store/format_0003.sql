BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE api_tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	token_hash TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_api_tokens_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_api_tokens_token_hash UNIQUE (token_hash)
);
INSERT INTO "api_tokens" VALUES(1,3,'79cb546f613b7215e97c58db6432d11f3970dc18f67e34a189778fde7df5318e','marking script','2030-09-02 09:00:00.000000');
CREATE TABLE assigned_pictures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT fk_assigned_pictures_problem_id FOREIGN KEY(problem_id) REFERENCES assigned_problems (id) ON DELETE CASCADE
);
CREATE TABLE assigned_problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	answer TEXT, 
	CONSTRAINT fk_assigned_problems_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "assigned_problems" VALUES(1,1,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','bc9eed504db8f6cd5baa903cff307b99ff8005b4e54cae61588c95a1663ddc95',NULL);
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	own_numbers BOOLEAN NOT NULL, 
	solutions TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,'Circles',0,'closed','2030-09-02 09:00:00.000000');
CREATE TABLE attempts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	work_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	task INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	typed TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	mistake TEXT, 
	feedback TEXT NOT NULL, 
	read_as TEXT, 
	skill TEXT, 
	correct BOOLEAN, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_attempts_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE, 
	CONSTRAINT uq_attempts_work_id_position UNIQUE (work_id, position)
);
INSERT INTO "attempts" VALUES(1,1,0,2,'answer','100π','right',NULL,'That''s right!','100π','circle_area',1,'2030-09-02 09:00:00.000000');
INSERT INTO "attempts" VALUES(2,2,0,0,'answer','100π','wrong','diameter_as_radius','10 cm is the diameter.','100π','circle_area',0,'2030-09-02 09:00:00.000000');
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	code TEXT NOT NULL, 
	grade INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_classes_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,3,'5A','29CUS364',5,'2030-09-02 09:00:00.000000');
INSERT INTO "classes" VALUES(2,4,'七年级','HUDURA2P',7,'2030-09-02 09:00:00.000000');
CREATE TABLE consents (
	teacher_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	accepted BOOLEAN NOT NULL, 
	CONSTRAINT pk_consents PRIMARY KEY (teacher_id, revision_id), 
	CONSTRAINT fk_consents_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_consents_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id) ON DELETE CASCADE
);
CREATE TABLE credentials (
	person_id INTEGER NOT NULL, 
	login TEXT NOT NULL, 
	secret_hash TEXT NOT NULL, 
	CONSTRAINT pk_credentials PRIMARY KEY (person_id), 
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_credentials_login UNIQUE (login)
);
INSERT INTO "credentials" VALUES(2,'staff:head','$argon2id$v=19$m=19456,t=2,p=1$zYX6fjxDBQPc0VYBZne6GQ$3s9/nuo2x9Eq8LA9YTi4T3WGwr5avGMkYvrKIlnAUlA');
INSERT INTO "credentials" VALUES(3,'staff:ada','$argon2id$v=19$m=19456,t=2,p=1$mfG0czV6k5YegpsrxIWmXA$rxIK6I21MCA3/K8wsfFo4FGu8ic23Ju5Sh40tmOHXlk');
INSERT INTO "credentials" VALUES(4,'staff:bo','$argon2id$v=19$m=19456,t=2,p=1$Bjn7o1Fd4VQaaANznsvnbg$rfLL3rQuSqLTQGVV3REbatk4VZEQVVXxxU70y0O/I2Y');
INSERT INTO "credentials" VALUES(5,'staff:ann','$argon2id$v=19$m=19456,t=2,p=1$v16wHH78jkRYh9yyzcu9eQ$TpVPlMMbEhbBt4/O0qfPQH0MUIkqS8dH+oMhjmYLI+E');
INSERT INTO "credentials" VALUES(6,'student:503973c31256696e:meilin','$argon2id$v=19$m=19456,t=2,p=1$33exhB4PxblraUOJgPHv2g$wfVAzRmZhNRz4e8vGpBG+Q3ZBmAQ1N8vxZFmNxab0rQ');
INSERT INTO "credentials" VALUES(7,'student:503973c31256696e:sam','$argon2id$v=19$m=19456,t=2,p=1$m6rk7gNBFAz33xeVKko4PA$TB1mVf5M65xWZUrrSTAHyJ5w5IGyoeqhkJhdK5VqKDc');
INSERT INTO "credentials" VALUES(8,'student:b6d7c4066f2605d5:小明','$argon2id$v=19$m=19456,t=2,p=1$OvLSrhGaJrT+33Nqry/crg$nqj1NxZ0ew5arKfB/bqkbAN/uHOdhKH35sOOUAorU5g');
CREATE TABLE drafts (
	person_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	line TEXT NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (person_id, item_id), 
	CONSTRAINT fk_drafts_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT fk_drafts_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
CREATE TABLE enrolments (
	person_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_enrolments PRIMARY KEY (person_id), 
	CONSTRAINT fk_enrolments_class_id FOREIGN KEY(class_id) REFERENCES classes (id), 
	CONSTRAINT fk_enrolments_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "enrolments" VALUES(6,1);
INSERT INTO "enrolments" VALUES(7,1);
INSERT INTO "enrolments" VALUES(8,2);
CREATE TABLE first_keys (
	teacher_id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	wording TEXT NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	CONSTRAINT pk_first_keys PRIMARY KEY (teacher_id, fingerprint), 
	CONSTRAINT fk_first_keys_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE first_marks (
	work_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	moves JSON NOT NULL, 
	CONSTRAINT pk_first_marks PRIMARY KEY (work_id), 
	CONSTRAINT fk_first_marks_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE
);
INSERT INTO "first_marks" VALUES(1,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','[{"task": 0, "kind": "answer", "typed": "100\u03c0", "verdict": "wrong", "mistake": "diameter_as_radius", "feedback": "10 cm is the diameter.", "read_as": "100\u03c0", "skill": "circle_area", "correct": false}]');
CREATE TABLE grade_overrides (
	teacher_id INTEGER NOT NULL, 
	grade INTEGER NOT NULL, 
	formulas JSON NOT NULL, 
	CONSTRAINT pk_grade_overrides PRIMARY KEY (teacher_id, grade), 
	CONSTRAINT fk_grade_overrides_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "grade_overrides" VALUES(3,5,'["square_area"]');
CREATE TABLE guesses (
	login_hash TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	last_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (login_hash)
);
INSERT INTO "guesses" VALUES('8fb6d5f37e8055ce720bd0b1d56587f88c0071f285966ba17e72b2b12672aa73',1,'2030-09-02 09:00:00.000000');
CREATE TABLE in_force (
	item_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	CONSTRAINT pk_in_force PRIMARY KEY (item_id), 
	CONSTRAINT fk_in_force_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_in_force_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id) ON DELETE CASCADE
);
INSERT INTO "in_force" VALUES(1,1);
CREATE TABLE leases (
	person_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_leases PRIMARY KEY (person_id), 
	CONSTRAINT uq_leases_wording UNIQUE (wording), 
	CONSTRAINT fk_leases_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE people (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	grade INTEGER, 
	created_at DATETIME NOT NULL
);
INSERT INTO "people" VALUES(1,'You',NULL,'2026-12-25 21:18:03.824189');
INSERT INTO "people" VALUES(2,'Head',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(3,'Ada',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(4,'Bo',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(5,'Ann',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(6,'Mei Lin',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(7,'Sam',NULL,'2030-09-02 09:00:00.000000');
INSERT INTO "people" VALUES(8,'小明',NULL,'2030-09-02 09:00:00.000000');
CREATE TABLE problem_pictures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT fk_problem_pictures_problem_id FOREIGN KEY(problem_id) REFERENCES teacher_problems (id) ON DELETE CASCADE
);
CREATE TABLE problem_sets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	confirmed_key TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_problem_sets_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "problem_sets" VALUES(1,3,'Circles','b4093f648ec3876101ff6d1b73c779f7e07b71c6c145e769f19e0491b545a252','2030-09-02 09:00:00.000000');
CREATE TABLE queue_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	wording TEXT NOT NULL, 
	language TEXT NOT NULL, 
	state TEXT NOT NULL, 
	flagged INTEGER NOT NULL, 
	unsure INTEGER NOT NULL, 
	disputed INTEGER NOT NULL, 
	expected TEXT, 
	source TEXT, 
	file_tree TEXT, 
	confidence FLOAT, 
	model_version TEXT, 
	matches_key BOOLEAN NOT NULL, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT uq_queue_items_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "queue_items" VALUES(1,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','3dcbe7b5ad2b3e7c00006c950a7a469492bb85b2c4eedbd708a97ed8fc71ab7f','f5ddf555054a6f08ca6d833b02207a439e821bc42b5c8f8546c2ce26df8b59fb','en','done',1,0,0,NULL,NULL,NULL,NULL,NULL,0,'2030-09-02 09:00:00.000000');
CREATE TABLE queue_notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT fk_queue_notes_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
INSERT INTO "queue_notes" VALUES(1,1,'The answer is too big.');
CREATE TABLE results (
	work_id INTEGER NOT NULL, 
	problem_id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	outcome TEXT NOT NULL, 
	wrong_tries INTEGER NOT NULL, 
	first_wrong TEXT, 
	first_mistake TEXT, 
	last_mistake TEXT, 
	CONSTRAINT pk_results PRIMARY KEY (work_id), 
	CONSTRAINT fk_results_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_problem_id FOREIGN KEY(problem_id) REFERENCES assigned_problems (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_results_problem_id_person_id UNIQUE (problem_id, person_id)
);
INSERT INTO "results" VALUES(2,1,7,'wrong',1,'100π','diameter_as_radius','diameter_as_radius');
CREATE TABLE revisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	problem JSON, 
	tree TEXT, 
	prediction TEXT, 
	model_version TEXT NOT NULL, 
	author_id INTEGER, 
	author TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_revisions_author_id FOREIGN KEY(author_id) REFERENCES people (id) ON DELETE SET NULL, 
	CONSTRAINT fk_revisions_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
INSERT INTO "revisions" VALUES(1,1,'approved','{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area({10}[cm])','circle_area(circle_radius({10}[cm]))','tutor 00000000',2,'Head','2030-09-02 09:00:00.000000');
CREATE TABLE roles (
	person_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT pk_roles PRIMARY KEY (person_id, role), 
	CONSTRAINT fk_roles_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "roles" VALUES(1,'student');
INSERT INTO "roles" VALUES(1,'teacher');
INSERT INTO "roles" VALUES(1,'annotator');
INSERT INTO "roles" VALUES(2,'teacher');
INSERT INTO "roles" VALUES(2,'annotator');
INSERT INTO "roles" VALUES(3,'teacher');
INSERT INTO "roles" VALUES(4,'teacher');
INSERT INTO "roles" VALUES(5,'annotator');
INSERT INTO "roles" VALUES(6,'student');
INSERT INTO "roles" VALUES(7,'student');
INSERT INTO "roles" VALUES(8,'student');
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	person_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_sessions_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('201e4506f90464f16f2242394a26f8c359e7cd600f60c7c31c1fc32982e6b9c0',2,'2030-09-16 09:00:00.000000');
INSERT INTO "sessions" VALUES('c817148511ae8b0641e8430462cfa4719d5637895ecece53b739116ed60d0868',6,'2030-09-02 21:00:00.000000');
INSERT INTO "sessions" VALUES('a4ae1a5963b3e87342309c93d7857e7a18fa16316709c549dc93b0572ce8d797',7,'2030-09-02 21:00:00.000000');
INSERT INTO "sessions" VALUES('ee3eedde19d24726e7a79831ab5b4da19ac7b74f11c57da30ad67fb7536fd7e0',8,'2030-09-02 21:00:00.000000');
CREATE TABLE set_members (
	set_id INTEGER NOT NULL, 
	problem_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	CONSTRAINT pk_set_members PRIMARY KEY (set_id, problem_id), 
	CONSTRAINT fk_set_members_set_id FOREIGN KEY(set_id) REFERENCES problem_sets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_set_members_problem_id FOREIGN KEY(problem_id) REFERENCES teacher_problems (id) ON DELETE CASCADE
);
INSERT INTO "set_members" VALUES(1,1,0);
CREATE TABLE setup_codes (
	code_hash TEXT NOT NULL, 
	CONSTRAINT pk_setup_codes PRIMARY KEY (code_hash)
);
CREATE TABLE skips (
	person_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	skipped_at DATETIME NOT NULL, 
	CONSTRAINT pk_skips PRIMARY KEY (person_id, wording), 
	CONSTRAINT fk_skips_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE switches (
	name TEXT NOT NULL, 
	CONSTRAINT pk_switches PRIMARY KEY (name)
);
CREATE TABLE teacher_problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	teacher_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT, 
	fingerprint TEXT NOT NULL, 
	answer TEXT, 
	status TEXT NOT NULL, 
	readings JSON, 
	reason JSON, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT fk_teacher_problems_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE, 
	CONSTRAINT uq_teacher_problems_teacher_id_fingerprint UNIQUE (teacher_id, fingerprint)
);
INSERT INTO "teacher_problems" VALUES(1,3,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','3bc1f1d40ce5e71957555e9af3b16300906dd4bd6c81b0c7bd41a39126c481b6',NULL,'approved','[]','null','2030-09-02 09:00:00.000000');
CREATE TABLE work_wordings (
	work_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	CONSTRAINT pk_work_wordings PRIMARY KEY (work_id), 
	CONSTRAINT fk_work_wordings_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE
);
INSERT INTO "work_wordings" VALUES(1,'f5ddf555054a6f08ca6d833b02207a439e821bc42b5c8f8546c2ce26df8b59fb');
INSERT INTO "work_wordings" VALUES(2,'f5ddf555054a6f08ca6d833b02207a439e821bc42b5c8f8546c2ce26df8b59fb');
CREATE TABLE works (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	problem JSON NOT NULL, 
	tree TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	skill TEXT, 
	state TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	CONSTRAINT fk_works_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "works" VALUES(1,6,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area({10}[cm])','3e309196a5c3991235e79934dc09978b8c0e8d990c9992dd888986390a73d07d','guide','typed','circle_area','finished','2030-09-02 09:00:00.000000','2026-12-25 21:18:04.704739');
INSERT INTO "works" VALUES(2,7,'{"version": 1, "text": "A circle has a diameter of 10 cm. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [27, 32], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A circle has a diameter of <n> cm. Find its area."}','circle_area(circle_radius({10}[cm]))','bc9eed504db8f6cd5baa903cff307b99ff8005b4e54cae61588c95a1663ddc95','assigned','A circle has a diameter of 10 cm. Find its area.',NULL,'open','2030-09-02 09:00:00.000000',NULL);
CREATE INDEX ix_guesses_last_at ON guesses (last_at);
CREATE INDEX ix_api_tokens_person_id ON api_tokens (person_id);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_sessions_expires_at ON sessions (expires_at);
CREATE INDEX ix_sessions_person_id ON sessions (person_id);
CREATE INDEX ix_works_person_id_fingerprint ON works (person_id, fingerprint);
CREATE INDEX ix_enrolments_class_id ON enrolments (class_id);
CREATE INDEX ix_problem_sets_teacher_id ON problem_sets (teacher_id);
CREATE INDEX ix_set_members_problem_id ON set_members (problem_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_assigned_problems_assignment_id ON assigned_problems (assignment_id);
CREATE INDEX ix_problem_pictures_problem_id ON problem_pictures (problem_id);
CREATE INDEX ix_assigned_pictures_problem_id ON assigned_pictures (problem_id);
CREATE INDEX ix_results_person_id ON results (person_id);
CREATE INDEX ix_queue_items_wording ON queue_items (wording);
CREATE INDEX ix_queue_items_state ON queue_items (state);
CREATE INDEX ix_queue_notes_item_id ON queue_notes (item_id);
CREATE INDEX ix_revisions_item_id ON revisions (item_id);
CREATE INDEX ix_work_wordings_wording ON work_wordings (wording);
CREATE INDEX ix_first_keys_wording ON first_keys (wording);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',8);
INSERT INTO "sqlite_sequence" VALUES('classes',2);
INSERT INTO "sqlite_sequence" VALUES('works',2);
INSERT INTO "sqlite_sequence" VALUES('attempts',2);
INSERT INTO "sqlite_sequence" VALUES('teacher_problems',1);
INSERT INTO "sqlite_sequence" VALUES('problem_sets',1);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('assigned_problems',1);
INSERT INTO "sqlite_sequence" VALUES('api_tokens',1);
INSERT INTO "sqlite_sequence" VALUES('queue_items',1);
INSERT INTO "sqlite_sequence" VALUES('queue_notes',1);
INSERT INTO "sqlite_sequence" VALUES('revisions',1);
COMMIT;
