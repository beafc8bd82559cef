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
INSERT INTO "assigned_problems" VALUES(1,1,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','439752fc8a44d7e7d72f0aa1c9cf138533084d7212843a937277d0a010b0f525',NULL);
INSERT INTO "assigned_problems" VALUES(2,1,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e',NULL);
INSERT INTO "assigned_problems" VALUES(3,1,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','2b7fe8ddd9c4cd24821023564ec6bfa82cf7875ac229719051eae28fe80821df',NULL);
INSERT INTO "assigned_problems" VALUES(4,1,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','ce2776867d1ad8c030f1a74c9d899dc38fcb8963ca841644bc369317c54de6a2',NULL);
INSERT INTO "assigned_problems" VALUES(5,1,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','294a34bb3d0504dde39d753baaaa4ed52cee25d8bb32a596eca464b5f7d08fc0',NULL);
INSERT INTO "assigned_problems" VALUES(6,1,'{"version": 1, "text": "Name a triangle with two equal sides.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [21, 24], "in_words": true}], "asked": [], "pi": null, "rounding": null, "masked": "Name a triangle with <n> equal sides."}',NULL,'16d534666065726975e0fc333a65ad032fa8b6181e57837117db4b58c859fbcd','isosceles');
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	own_numbers BOOLEAN NOT NULL, 
	solutions TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,'Shapes',0,'open','2026-12-31 05:04:34.294389');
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
INSERT INTO "attempts" VALUES(1,1,0,0,'choice','Perimeter of a rectangle: P = 2 × (l + w)','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:29.239795');
INSERT INTO "attempts" VALUES(2,1,1,1,'choice','We don''t know it yet','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:29.267228');
INSERT INTO "attempts" VALUES(3,1,2,2,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7','rectangle_perimeter',0,'2026-12-31 05:04:29.303904');
INSERT INTO "attempts" VALUES(4,1,3,2,'answer','This step gives 7 cm.','right',NULL,'That''s right!','7 cm',NULL,NULL,'2026-12-31 05:04:29.339370');
INSERT INTO "attempts" VALUES(5,1,4,3,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7',NULL,NULL,'2026-12-31 05:04:29.396354');
INSERT INTO "attempts" VALUES(6,1,5,3,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:29.479742');
INSERT INTO "attempts" VALUES(7,1,6,4,'choice','Area of a rectangle: A = l × w','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:29.560502');
INSERT INTO "attempts" VALUES(8,1,7,5,'answer','This step gives 95.9 cm².','right',NULL,'That follows from your earlier value, so this step is fine.','95.9 cm²','rectangle_area',1,'2026-12-31 05:04:29.628071');
INSERT INTO "attempts" VALUES(9,2,0,0,'choice','Area of a rectangle: A = l × w','wrong','area_perimeter_swap','That formula is for the area of a rectangle. Read the problem again: what do we need here?',NULL,'rectangle_perimeter',0,'2026-12-31 05:04:29.723739');
INSERT INTO "attempts" VALUES(10,2,1,0,'hint','','',NULL,'Think about this shape: rectangle.',NULL,NULL,NULL,'2026-12-31 05:04:29.763673');
INSERT INTO "attempts" VALUES(11,2,2,0,'hint','','',NULL,'We need the formula for the distance around it.',NULL,NULL,NULL,'2026-12-31 05:04:29.799783');
INSERT INTO "attempts" VALUES(12,2,3,0,'choice','Perimeter of a rectangle: P = 2 × (l + w)','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:29.837266');
INSERT INTO "attempts" VALUES(13,2,4,1,'hint','','',NULL,'Read the problem again. Does it tell you the length?',NULL,NULL,NULL,'2026-12-31 05:04:29.872870');
INSERT INTO "attempts" VALUES(14,2,5,1,'choice','4 cm','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:29.905150');
INSERT INTO "attempts" VALUES(15,2,6,1,'hint','','',NULL,'The length is how long the shape is.',NULL,NULL,NULL,'2026-12-31 05:04:29.932484');
INSERT INTO "attempts" VALUES(16,2,7,1,'hint','','',NULL,'Choose “We don''t know it yet”.',NULL,NULL,NULL,'2026-12-31 05:04:29.967154');
INSERT INTO "attempts" VALUES(17,2,8,1,'choice','4 cm','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:29.999639');
INSERT INTO "attempts" VALUES(18,2,9,1,'choice','We don''t know it yet','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.046321');
INSERT INTO "attempts" VALUES(19,2,10,2,'answer','This step gives 22 cm.','right',NULL,'That''s right!','22 cm',NULL,NULL,'2026-12-31 05:04:30.085716');
INSERT INTO "attempts" VALUES(20,2,11,3,'answer','987','wrong',NULL,'Check your working, and try again.','987',NULL,NULL,'2026-12-31 05:04:30.160458');
INSERT INTO "attempts" VALUES(21,3,0,7,'answer','19.63 ft² and 15.71 ft','right',NULL,'That''s right!','19.63 ft²; 15.71 ft','circumference_diameter',1,'2026-12-31 05:04:30.199016');
INSERT INTO "attempts" VALUES(22,4,0,0,'choice','Radius of a circle: r = d ÷ 2','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.235892');
INSERT INTO "attempts" VALUES(23,4,1,1,'choice','50 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.252246');
INSERT INTO "attempts" VALUES(24,4,2,2,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7','circle_radius',0,'2026-12-31 05:04:30.279895');
INSERT INTO "attempts" VALUES(25,4,3,2,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:30.311089');
INSERT INTO "attempts" VALUES(26,4,4,3,'choice','Area of a circle: A = πr²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.337193');
INSERT INTO "attempts" VALUES(27,4,5,4,'answer','This step gives 187.69π cm² ≈ 589.65 cm².','right',NULL,'That follows from your earlier value, so this step is fine.','589.65 cm²','circle_area',1,'2026-12-31 05:04:30.370251');
INSERT INTO "attempts" VALUES(28,4,6,5,'choice','Circumference from the diameter: C = πd','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.405965');
INSERT INTO "attempts" VALUES(29,4,7,6,'choice','50 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.436773');
INSERT INTO "attempts" VALUES(30,4,8,7,'answer','1963.5 cm² and 157.08 cm','right',NULL,'That''s right!','1963.5 cm²; 157.08 cm','circumference_diameter',1,'2026-12-31 05:04:30.470187');
INSERT INTO "attempts" VALUES(31,5,0,0,'choice','三角形的面积：A = b × h ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:30.518168');
INSERT INTO "attempts" VALUES(32,5,1,1,'choice','80米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:30.529722');
INSERT INTO "attempts" VALUES(33,5,2,2,'choice','45米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:30.545379');
INSERT INTO "attempts" VALUES(34,5,3,3,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7','triangle_area',0,'2026-12-31 05:04:30.565549');
INSERT INTO "attempts" VALUES(35,5,4,3,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:30.580897');
INSERT INTO "attempts" VALUES(36,6,0,0,'hint','','',NULL,'Think about this shape: circle.',NULL,'circle_area',0,'2026-12-31 05:04:30.617191');
INSERT INTO "attempts" VALUES(37,6,1,0,'choice','Area of a circle: A = πr²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.638742');
INSERT INTO "attempts" VALUES(38,6,2,1,'choice','5 ft','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:30.654069');
INSERT INTO "attempts" VALUES(39,6,3,1,'choice','3 ft','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.678121');
INSERT INTO "attempts" VALUES(40,6,4,2,'answer','idk','ungraded',NULL,'I couldn''t read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.',NULL,NULL,NULL,'2026-12-31 05:04:30.699119');
INSERT INTO "attempts" VALUES(41,6,5,2,'answer','This step gives 9π ft² ≈ 28.27 ft².','right',NULL,'That''s right!','28.27 ft²',NULL,NULL,'2026-12-31 05:04:30.726462');
INSERT INTO "attempts" VALUES(42,6,6,3,'answer','This step gives 4.5π ft² ≈ 14.14 ft².','right',NULL,'That''s right!','14.14 ft²',NULL,NULL,'2026-12-31 05:04:30.755634');
INSERT INTO "attempts" VALUES(43,6,7,4,'choice','Area of a rectangle: A = l × w','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.792514');
INSERT INTO "attempts" VALUES(44,6,8,5,'choice','5 ft','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.827861');
INSERT INTO "attempts" VALUES(45,6,9,6,'choice','2.5 ft','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.851699');
INSERT INTO "attempts" VALUES(46,6,10,7,'answer','idk','ungraded',NULL,'I couldn''t read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.',NULL,NULL,NULL,'2026-12-31 05:04:30.876427');
INSERT INTO "attempts" VALUES(47,6,11,7,'answer','999','wrong',NULL,'Check your working, and try again.','999','rectangle_area',0,'2026-12-31 05:04:30.908269');
INSERT INTO "attempts" VALUES(48,6,12,7,'answer','This step gives 12.5 ft².','right',NULL,'That''s right!','12.5 ft²',NULL,NULL,'2026-12-31 05:04:30.939756');
INSERT INTO "attempts" VALUES(49,6,13,8,'choice','The first: 4.5π ft² ≈ 14.14 ft²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:30.977969');
INSERT INTO "attempts" VALUES(50,7,0,0,'choice','三角形的面积：A = b × h ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:31.036326');
INSERT INTO "attempts" VALUES(51,7,1,1,'choice','80米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:31.056466');
INSERT INTO "attempts" VALUES(52,7,2,2,'choice','45米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:31.078198');
INSERT INTO "attempts" VALUES(53,7,3,3,'answer','这步的结果是 1800平方米。','right',NULL,'答对了！','1800平方米','triangle_area',1,'2026-12-31 05:04:31.096130');
INSERT INTO "attempts" VALUES(54,7,4,4,'answer','987','wrong',NULL,'检查一下计算过程，再试一次。','987',NULL,NULL,'2026-12-31 05:04:31.128555');
INSERT INTO "attempts" VALUES(55,8,0,0,'choice','Volume of a cuboid: V = l × w × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.155158');
INSERT INTO "attempts" VALUES(56,8,1,1,'choice','10','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.179905');
INSERT INTO "attempts" VALUES(57,8,2,2,'choice','10','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.201697');
INSERT INTO "attempts" VALUES(58,8,3,3,'choice','10','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.228612');
INSERT INTO "attempts" VALUES(59,8,4,4,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7','cuboid_volume',0,'2026-12-31 05:04:31.248562');
INSERT INTO "attempts" VALUES(60,8,5,4,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:31.265057');
INSERT INTO "attempts" VALUES(61,8,6,5,'choice','Volume of a cuboid: V = l × w × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.290283');
INSERT INTO "attempts" VALUES(62,8,7,6,'choice','12','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.306749');
INSERT INTO "attempts" VALUES(63,8,8,7,'choice','9','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.338263');
INSERT INTO "attempts" VALUES(64,8,9,8,'choice','9','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.366546');
INSERT INTO "attempts" VALUES(65,8,10,9,'answer','This step gives 972.','right',NULL,'That''s right!','972','cuboid_volume',1,'2026-12-31 05:04:31.396087');
INSERT INTO "attempts" VALUES(66,8,11,10,'choice','The second: 972','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.424817');
INSERT INTO "attempts" VALUES(67,9,0,0,'choice','Volume of a prism: V = B × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.472938');
INSERT INTO "attempts" VALUES(68,9,1,1,'choice','0.1 mm','right',NULL,'That works too: these can swap places. We''ll write the other one here, and yours comes next.',NULL,NULL,NULL,'2026-12-31 05:04:31.499656');
INSERT INTO "attempts" VALUES(69,9,2,2,'choice','0.1 mm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.516559');
INSERT INTO "attempts" VALUES(70,9,3,3,'answer','This step gives 0.01 cm.','right',NULL,'That''s right!','0.01 cm',NULL,NULL,'2026-12-31 05:04:31.539430');
INSERT INTO "attempts" VALUES(71,9,4,4,'hint','','',NULL,'Think about this shape: cube.',NULL,'cube_volume',0,'2026-12-31 05:04:31.563769');
INSERT INTO "attempts" VALUES(72,9,5,4,'choice','Volume of a cube: V = a³','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.588524');
INSERT INTO "attempts" VALUES(73,10,0,4,'answer','7厘米','right',NULL,'答对了！','7厘米','cylinder_lateral',1,'2026-12-31 05:04:31.639222');
INSERT INTO "attempts" VALUES(74,11,0,0,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7',NULL,NULL,'2026-12-31 05:04:31.694152');
INSERT INTO "attempts" VALUES(75,11,1,0,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:31.727856');
INSERT INTO "attempts" VALUES(76,11,2,1,'answer','This step gives 1.5 ft.','right',NULL,'That''s right!','1.5 ft',NULL,NULL,'2026-12-31 05:04:31.759465');
INSERT INTO "attempts" VALUES(77,11,3,2,'answer','This step gives 137/15 ≈ 9.13.','right',NULL,'That follows from your earlier value, so this step is fine.','9.13',NULL,NULL,'2026-12-31 05:04:31.799527');
INSERT INTO "attempts" VALUES(78,11,4,3,'answer','10 ft','right',NULL,'That''s right!','10 ft',NULL,NULL,'2026-12-31 05:04:31.846015');
INSERT INTO "attempts" VALUES(79,12,0,0,'hint','','',NULL,'倒过来想：逐步还原出未知数。',NULL,NULL,NULL,'2026-12-31 05:04:31.892910');
INSERT INTO "attempts" VALUES(80,13,0,0,'answer','This step gives 9.375 weeks.','right',NULL,'That''s right!','9.375 weeks',NULL,NULL,'2026-12-31 05:04:31.917236');
INSERT INTO "attempts" VALUES(81,13,1,1,'answer','999','wrong',NULL,'Check your working, and try again.','999',NULL,NULL,'2026-12-31 05:04:31.930855');
INSERT INTO "attempts" VALUES(82,13,2,1,'answer','This step gives 10 weeks.','right',NULL,'That''s right!','10 weeks',NULL,NULL,'2026-12-31 05:04:31.940186');
INSERT INTO "attempts" VALUES(83,14,0,0,'choice','Surface area of a cube: S = 6a²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.961712');
INSERT INTO "attempts" VALUES(84,14,1,1,'choice','45 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:31.975545');
INSERT INTO "attempts" VALUES(85,14,2,2,'answer','This step gives 0.45 m.','right',NULL,'That''s right!','0.45 m',NULL,NULL,'2026-12-31 05:04:31.990127');
INSERT INTO "attempts" VALUES(86,14,3,3,'answer','This step gives 1.215 m².','right',NULL,'That''s right!','1.215 m²','cube_surface',1,'2026-12-31 05:04:32.009716');
INSERT INTO "attempts" VALUES(87,14,4,4,'hint','','',NULL,'Think of equal groups, or so many times an amount.',NULL,NULL,NULL,'2026-12-31 05:04:32.023681');
INSERT INTO "attempts" VALUES(88,15,0,0,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7',NULL,NULL,'2026-12-31 05:04:32.050128');
INSERT INTO "attempts" VALUES(89,15,1,0,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:32.064529');
INSERT INTO "attempts" VALUES(90,15,2,1,'choice','圆柱的体积：V = πr² × h','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.079582');
INSERT INTO "attempts" VALUES(91,15,3,2,'choice','3厘米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.094512');
INSERT INTO "attempts" VALUES(92,15,4,3,'choice','10厘米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.110250');
INSERT INTO "attempts" VALUES(93,15,5,4,'answer','这步的结果是 282.6立方厘米。','right',NULL,'答对了！','282.6立方厘米','cylinder_volume',1,'2026-12-31 05:04:32.129855');
INSERT INTO "attempts" VALUES(94,15,6,5,'answer','这步的结果是 ≈ 0.0485。','right',NULL,'按你前面的数来算，这一步是对的。','0.0485',NULL,NULL,'2026-12-31 05:04:32.150721');
INSERT INTO "attempts" VALUES(95,15,7,6,'answer','这步的结果是 0。','right',NULL,'按你前面的数来算，这一步是对的。','0',NULL,NULL,'2026-12-31 05:04:32.171561');
INSERT INTO "attempts" VALUES(96,16,0,0,'hint','','',NULL,'The new unit is smaller, so the number gets bigger.',NULL,NULL,NULL,'2026-12-31 05:04:32.223173');
INSERT INTO "attempts" VALUES(97,16,1,0,'answer','This step gives 2000 cm³.','right',NULL,'That''s right!','2000 cm³',NULL,NULL,'2026-12-31 05:04:32.240888');
INSERT INTO "attempts" VALUES(98,16,2,1,'choice','Volume of a cylinder: V = πr² × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:32.256127');
INSERT INTO "attempts" VALUES(99,16,3,2,'choice','2 L','wrong',NULL,'Not that one. Read the words around each number.',NULL,'cylinder_volume',0,'2026-12-31 05:04:32.275879');
INSERT INTO "attempts" VALUES(100,16,4,2,'choice','2 L','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:32.291599');
INSERT INTO "attempts" VALUES(101,16,5,2,'hint','','',NULL,'Read the problem again. Does it tell you the radius?',NULL,NULL,NULL,'2026-12-31 05:04:32.314623');
INSERT INTO "attempts" VALUES(102,16,6,2,'choice','2 L','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:32.337259');
INSERT INTO "attempts" VALUES(103,16,7,2,'choice','2 L','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:32.362652');
INSERT INTO "attempts" VALUES(104,16,8,2,'choice','3 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:32.383399');
INSERT INTO "attempts" VALUES(105,16,9,3,'choice','9 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:32.411911');
INSERT INTO "attempts" VALUES(106,16,10,4,'answer','987','wrong',NULL,'Check your working, and try again.','987',NULL,NULL,'2026-12-31 05:04:32.446632');
INSERT INTO "attempts" VALUES(107,17,0,4,'answer','201.06 in²','right',NULL,'That''s right!','201.06 in²','circle_area',1,'2026-12-31 05:04:32.465595');
INSERT INTO "attempts" VALUES(108,18,0,0,'choice','圆的半径：r = d ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.494949');
INSERT INTO "attempts" VALUES(109,18,1,1,'choice','4分米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.514611');
INSERT INTO "attempts" VALUES(110,18,2,2,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7','circle_radius',0,'2026-12-31 05:04:32.541227');
INSERT INTO "attempts" VALUES(111,18,3,2,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:32.570818');
INSERT INTO "attempts" VALUES(112,18,4,3,'choice','圆柱的侧面积：S = 2πr × h','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.601765');
INSERT INTO "attempts" VALUES(113,18,5,4,'choice','5分米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.632066');
INSERT INTO "attempts" VALUES(114,18,6,5,'answer','这步的结果是 430.18平方分米。','right',NULL,'按你前面的数来算，这一步是对的。','430.18平方分米','cylinder_lateral',1,'2026-12-31 05:04:32.675682');
INSERT INTO "attempts" VALUES(115,18,7,6,'choice','圆的面积：A = πr²','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:32.711251');
INSERT INTO "attempts" VALUES(116,18,8,7,'answer','这步的结果是 589.3466平方分米。','right',NULL,'按你前面的数来算，这一步是对的。','589.3466平方分米','circle_area',1,'2026-12-31 05:04:32.796738');
INSERT INTO "attempts" VALUES(117,18,9,8,'answer','75.36平方分米','right',NULL,'答对了！','75.36平方分米',NULL,NULL,'2026-12-31 05:04:32.861095');
INSERT INTO "attempts" VALUES(118,19,0,0,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7',NULL,NULL,'2026-12-31 05:04:32.936318');
INSERT INTO "attempts" VALUES(119,19,1,0,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:32.961407');
INSERT INTO "attempts" VALUES(120,19,2,1,'answer','这步的结果是 7。','right',NULL,'答对了！','7',NULL,NULL,'2026-12-31 05:04:32.982467');
INSERT INTO "attempts" VALUES(121,19,3,2,'answer','987','wrong',NULL,'检查一下计算过程，再试一次。','987',NULL,NULL,'2026-12-31 05:04:33.009689');
INSERT INTO "attempts" VALUES(122,20,0,0,'answer','This step gives 4.','right',NULL,'That''s right!','4',NULL,NULL,'2026-12-31 05:04:33.031756');
INSERT INTO "attempts" VALUES(123,20,1,1,'answer','idk','ungraded',NULL,'I couldn''t read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.',NULL,NULL,NULL,'2026-12-31 05:04:33.042903');
INSERT INTO "attempts" VALUES(124,20,2,1,'hint','','',NULL,'We are sharing equally, or seeing how many fit.',NULL,NULL,NULL,'2026-12-31 05:04:33.062136');
INSERT INTO "attempts" VALUES(125,20,3,1,'answer','This step gives 12.','right',NULL,'That''s right!','12',NULL,NULL,'2026-12-31 05:04:33.076529');
INSERT INTO "attempts" VALUES(126,21,0,0,'choice','圆锥的体积：V = πr² × h ÷ 3','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.104997');
INSERT INTO "attempts" VALUES(127,21,1,1,'choice','2米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.119488');
INSERT INTO "attempts" VALUES(128,21,2,2,'choice','1.2米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.136711');
INSERT INTO "attempts" VALUES(129,22,0,0,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7',NULL,NULL,'2026-12-31 05:04:33.158671');
INSERT INTO "attempts" VALUES(130,22,1,0,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:33.180551');
INSERT INTO "attempts" VALUES(131,22,2,1,'answer','这步的结果是 27.4。','right',NULL,'按你前面的数来算，这一步是对的。','27.4',NULL,NULL,'2026-12-31 05:04:33.210932');
INSERT INTO "attempts" VALUES(132,22,3,2,'answer','这步的结果是 ≈ 1.53平方分米。','right',NULL,'按你前面的数来算，这一步是对的。','1.53平方分米',NULL,NULL,'2026-12-31 05:04:33.233214');
INSERT INTO "attempts" VALUES(133,22,4,3,'choice','柱体的体积：V = B × h','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.249959');
INSERT INTO "attempts" VALUES(134,22,5,4,'choice','1.5米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.272624');
INSERT INTO "attempts" VALUES(135,22,6,5,'answer','这步的结果是 15分米。','right',NULL,'答对了！','15分米',NULL,NULL,'2026-12-31 05:04:33.291937');
INSERT INTO "attempts" VALUES(136,22,7,6,'answer','这步的结果是 ≈ 22.99立方分米。','right',NULL,'按你前面的数来算，这一步是对的。','22.99立方分米','prism_volume',1,'2026-12-31 05:04:33.328845');
INSERT INTO "attempts" VALUES(137,23,0,0,'choice','圆的面积：A = πr²','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.383831');
INSERT INTO "attempts" VALUES(138,23,1,1,'choice','5米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.399727');
INSERT INTO "attempts" VALUES(139,23,2,2,'answer','这步的结果是 78.5平方米。','right',NULL,'答对了！','78.5平方米','circle_area',1,'2026-12-31 05:04:33.419046');
INSERT INTO "attempts" VALUES(140,23,3,3,'choice','圆的周长（已知半径）：C = 2πr','wrong','area_perimeter_swap','这个公式求的是圆的周长（已知半径）。再读一读题：这里需要什么？',NULL,'circle_area',0,'2026-12-31 05:04:33.429339');
INSERT INTO "attempts" VALUES(141,23,4,3,'hint','','',NULL,'想一想这个图形：圆。',NULL,NULL,NULL,'2026-12-31 05:04:33.448790');
INSERT INTO "attempts" VALUES(142,23,5,3,'hint','','',NULL,'要用的公式表示它所占平面的大小。',NULL,NULL,NULL,'2026-12-31 05:04:33.468237');
INSERT INTO "attempts" VALUES(143,23,6,3,'choice','圆的周长（已知半径）：C = 2πr','wrong','area_perimeter_swap','这个公式求的是圆的周长（已知半径）。再读一读题：这里需要什么？',NULL,NULL,NULL,'2026-12-31 05:04:33.484311');
INSERT INTO "attempts" VALUES(144,23,7,3,'choice','圆的面积：A = πr²','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.499985');
INSERT INTO "attempts" VALUES(145,23,8,4,'answer','987','wrong',NULL,'检查一下计算过程，再试一次。','987',NULL,NULL,'2026-12-31 05:04:33.541910');
INSERT INTO "attempts" VALUES(146,24,0,8,'answer','93 m²','right',NULL,'That''s right!','93 m²','rectangle_area',1,'2026-12-31 05:04:33.569700');
INSERT INTO "attempts" VALUES(147,25,0,0,'choice','Hypotenuse of a right triangle: c = √(a² + b²)','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.597434');
INSERT INTO "attempts" VALUES(148,25,1,1,'choice','12 m','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.607497');
INSERT INTO "attempts" VALUES(149,25,2,2,'choice','5 m','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.619048');
INSERT INTO "attempts" VALUES(150,25,3,3,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7','hypotenuse',0,'2026-12-31 05:04:33.637908');
INSERT INTO "attempts" VALUES(151,25,4,3,'answer','This step gives 13 m.','right',NULL,'That''s right!','13 m',NULL,NULL,'2026-12-31 05:04:33.651641');
INSERT INTO "attempts" VALUES(152,26,0,0,'choice','Hypotenuse of a right triangle: c = √(a² + b²)','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.675520');
INSERT INTO "attempts" VALUES(153,26,1,1,'choice','10 yd','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.693853');
INSERT INTO "attempts" VALUES(154,27,0,0,'choice','Area of a square: A = a²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.716645');
INSERT INTO "attempts" VALUES(155,27,1,1,'choice','10 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.728724');
INSERT INTO "attempts" VALUES(156,27,2,2,'answer','This step gives 100 cm².','right',NULL,'That''s right!','100 cm²','square_area',1,'2026-12-31 05:04:33.747583');
INSERT INTO "attempts" VALUES(157,27,3,3,'choice','Volume of a prism: V = B × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.764898');
INSERT INTO "attempts" VALUES(158,27,4,4,'choice','180 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.774456');
INSERT INTO "attempts" VALUES(159,27,5,5,'answer','This step gives 18,000 cm³.','right',NULL,'That''s right!','18,000 cm³','prism_volume',1,'2026-12-31 05:04:33.795485');
INSERT INTO "attempts" VALUES(160,28,0,0,'choice','三角形的面积：A = b × h ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.822870');
INSERT INTO "attempts" VALUES(161,28,1,1,'choice','80米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.839440');
INSERT INTO "attempts" VALUES(162,28,2,2,'choice','45米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:33.852377');
INSERT INTO "attempts" VALUES(163,28,3,3,'answer','这步的结果是 1800平方米。','right',NULL,'答对了！','1800平方米','triangle_area',1,'2026-12-31 05:04:33.864448');
INSERT INTO "attempts" VALUES(164,28,4,4,'hint','','',NULL,'要平均分，或者求里面有几份。',NULL,NULL,NULL,'2026-12-31 05:04:33.875850');
INSERT INTO "attempts" VALUES(165,29,0,0,'choice','Area of a rectangle: A = l × w','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.891566');
INSERT INTO "attempts" VALUES(166,29,1,1,'choice','2 m','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.904549');
INSERT INTO "attempts" VALUES(167,29,2,2,'choice','50 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:33.916409');
INSERT INTO "attempts" VALUES(168,29,3,3,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7',NULL,NULL,'2026-12-31 05:04:33.927641');
INSERT INTO "attempts" VALUES(169,29,4,3,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:33.938969');
INSERT INTO "attempts" VALUES(170,29,5,4,'answer','This step gives 27.4 m².','right',NULL,'That follows from your earlier value, so this step is fine.','27.4 m²','rectangle_area',1,'2026-12-31 05:04:33.962099');
INSERT INTO "attempts" VALUES(171,30,0,0,'hint','','',NULL,'Think about this shape: cuboid (box).',NULL,'cuboid_volume',0,'2026-12-31 05:04:33.998379');
INSERT INTO "attempts" VALUES(172,30,1,0,'choice','Total edge length of a cuboid: E = 4 × (l + w + h)','wrong',NULL,'That formula is for the total edge length of a cuboid. Read the problem again: what do we need here?',NULL,NULL,NULL,'2026-12-31 05:04:34.019539');
INSERT INTO "attempts" VALUES(173,30,2,0,'hint','','',NULL,'We need the formula for the space inside it.',NULL,NULL,NULL,'2026-12-31 05:04:34.036485');
INSERT INTO "attempts" VALUES(174,30,3,0,'choice','Volume of a cuboid: V = l × w × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.052025');
INSERT INTO "attempts" VALUES(175,30,4,1,'choice','We don''t know it yet','wrong',NULL,'Not that one. Read the words around each number.',NULL,NULL,NULL,'2026-12-31 05:04:34.068530');
INSERT INTO "attempts" VALUES(176,30,5,1,'choice','50 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.084001');
INSERT INTO "attempts" VALUES(177,30,6,2,'choice','20 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.100781');
INSERT INTO "attempts" VALUES(178,30,7,3,'hint','','',NULL,'Read the problem again. Does it tell you the height?',NULL,NULL,NULL,'2026-12-31 05:04:34.118567');
INSERT INTO "attempts" VALUES(179,30,8,3,'choice','30 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.136266');
INSERT INTO "attempts" VALUES(180,30,9,4,'hint','','',NULL,'Put the numbers into V = l × w × h.',NULL,NULL,NULL,'2026-12-31 05:04:34.145407');
INSERT INTO "attempts" VALUES(181,31,0,3,'answer','6.3 cm²','right',NULL,'That''s right!','6.3 cm²','square_area',1,'2026-12-31 05:04:34.159982');
INSERT INTO "attempts" VALUES(182,32,0,0,'choice','圆的半径：r = d ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.172570');
INSERT INTO "attempts" VALUES(183,32,1,1,'choice','10厘米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.184669');
INSERT INTO "attempts" VALUES(184,32,2,2,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7','circle_radius',0,'2026-12-31 05:04:34.210762');
INSERT INTO "attempts" VALUES(185,32,3,2,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:34.234592');
INSERT INTO "attempts" VALUES(186,32,4,3,'choice','圆的面积：A = πr²','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.252770');
INSERT INTO "attempts" VALUES(187,32,5,4,'answer','78.5平方厘米','right',NULL,'答对了！','78.5平方厘米','circle_area',1,'2026-12-31 05:04:34.266070');
INSERT INTO "attempts" VALUES(188,33,0,5,'answer','5 and 5','wrong',NULL,'Answer 1: Check your working, and try again.','5; 5','rectangle_area',0,'2026-12-31 05:04:34.379942');
INSERT INTO "attempts" VALUES(189,33,1,5,'answer','7 cm and 105 cm²','right',NULL,'That''s right!','7 cm; 105 cm²',NULL,NULL,'2026-12-31 05:04:34.408749');
INSERT INTO "attempts" VALUES(190,34,0,5,'answer','5 and 5','wrong',NULL,'第1个答案：检查一下计算过程，再试一次。','5; 5','triangle_area',0,'2026-12-31 05:04:34.445105');
INSERT INTO "attempts" VALUES(191,34,1,0,'choice','三角形的周长：P = a + b + c','wrong','area_perimeter_swap','这个公式求的是三角形的周长。再读一读题：这里需要什么？',NULL,NULL,NULL,'2026-12-31 05:04:34.452255');
INSERT INTO "attempts" VALUES(192,34,2,0,'choice','三角形的面积：A = b × h ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.469932');
INSERT INTO "attempts" VALUES(193,34,3,1,'hint','','',NULL,'再读一读题，题目告诉你底了吗？',NULL,NULL,NULL,'2026-12-31 05:04:34.493521');
INSERT INTO "attempts" VALUES(194,34,4,1,'hint','','',NULL,'底是量高时作为起点的那条边。',NULL,NULL,NULL,'2026-12-31 05:04:34.505365');
INSERT INTO "attempts" VALUES(195,34,5,1,'choice','80米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.638770');
INSERT INTO "attempts" VALUES(196,34,6,2,'choice','80米','wrong',NULL,'不是这个。读一读每个数前后的文字。',NULL,NULL,NULL,'2026-12-31 05:04:34.663633');
INSERT INTO "attempts" VALUES(197,34,7,2,'choice','45米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:34.679735');
INSERT INTO "attempts" VALUES(198,34,8,3,'hint','','',NULL,'把数代入 A = b × h ÷ 2。',NULL,NULL,NULL,'2026-12-31 05:04:34.699113');
INSERT INTO "attempts" VALUES(199,34,9,3,'answer','这步的结果是 1800平方米。','right',NULL,'答对了！','1800平方米',NULL,NULL,'2026-12-31 05:04:34.724660');
INSERT INTO "attempts" VALUES(200,35,0,0,'choice','Radius of a circle: r = d ÷ 2','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.760638');
INSERT INTO "attempts" VALUES(201,35,1,1,'choice','16 in','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.783964');
INSERT INTO "attempts" VALUES(202,35,2,2,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7','circle_radius',0,'2026-12-31 05:04:34.819172');
INSERT INTO "attempts" VALUES(203,35,3,2,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:34.849247');
INSERT INTO "attempts" VALUES(204,35,4,3,'choice','Area of a circle: A = πr²','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.877495');
INSERT INTO "attempts" VALUES(205,35,5,4,'answer','This step gives 187.69π in² ≈ 589.65 in².','right',NULL,'That follows from your earlier value, so this step is fine.','589.65 in²','circle_area',1,'2026-12-31 05:04:34.895823');
INSERT INTO "attempts" VALUES(206,36,0,6,'answer','5','wrong',NULL,'检查一下计算过程，再试一次。','5','circle_area',0,'2026-12-31 05:04:34.944587');
INSERT INTO "attempts" VALUES(207,37,0,5,'answer','30 L','right',NULL,'That''s right!','30 L','cuboid_volume',1,'2026-12-31 05:04:34.953814');
INSERT INTO "attempts" VALUES(208,38,0,0,'answer','obtuse','wrong',NULL,'That isn''t your teacher''s answer. Try again.',NULL,NULL,NULL,'2026-12-31 05:04:34.961860');
INSERT INTO "attempts" VALUES(209,38,1,0,'answer','isosceles','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:34.967782');
INSERT INTO "attempts" VALUES(210,39,0,5,'answer','5 and 5','wrong',NULL,'Answer 1: Check your working, and try again.','5; 5','rectangle_area',0,'2026-12-31 05:04:35.032041');
INSERT INTO "attempts" VALUES(211,39,1,0,'choice','Perimeter of a rectangle: P = 2 × (l + w)','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:35.045515');
INSERT INTO "attempts" VALUES(212,39,2,1,'choice','We don''t know it yet','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:35.092614');
INSERT INTO "attempts" VALUES(213,39,3,2,'hint','','',NULL,'Undo each thing that was done to the unknown, last one first.',NULL,'rectangle_perimeter',0,'2026-12-31 05:04:35.146155');
INSERT INTO "attempts" VALUES(214,39,4,2,'answer','This step gives 7 cm.','right',NULL,'That''s right!','7 cm',NULL,NULL,'2026-12-31 05:04:35.178969');
INSERT INTO "attempts" VALUES(215,39,5,3,'answer','idk','ungraded',NULL,'I couldn''t read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.',NULL,NULL,NULL,'2026-12-31 05:04:35.235057');
INSERT INTO "attempts" VALUES(216,39,6,3,'answer','This step gives 15 cm.','right',NULL,'That''s right!','15 cm',NULL,NULL,'2026-12-31 05:04:35.317378');
INSERT INTO "attempts" VALUES(217,39,7,4,'answer','987','wrong',NULL,'Check your working, and try again.','987',NULL,NULL,'2026-12-31 05:04:35.427650');
INSERT INTO "attempts" VALUES(218,40,0,-1,'hint','','',NULL,'',NULL,NULL,NULL,'2026-12-31 05:04:35.476478');
INSERT INTO "attempts" VALUES(219,40,1,0,'choice','三角形的面积：A = b × h ÷ 2','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:35.490561');
INSERT INTO "attempts" VALUES(220,40,2,1,'choice','80米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:35.517485');
INSERT INTO "attempts" VALUES(221,40,3,2,'choice','45米','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:35.541982');
INSERT INTO "attempts" VALUES(222,40,4,3,'answer','13.7','wrong',NULL,'检查一下计算过程，再试一次。','13.7','triangle_area',0,'2026-12-31 05:04:35.581811');
INSERT INTO "attempts" VALUES(223,40,5,3,'go_on','13.7','',NULL,'先用你的数继续算，最后再回头看。','13.7',NULL,NULL,'2026-12-31 05:04:35.616426');
INSERT INTO "attempts" VALUES(224,40,6,4,'answer','这步的结果是 137/90 ≈ 1.52。','right',NULL,'按你前面的数来算，这一步是对的。','1.52',NULL,NULL,'2026-12-31 05:04:35.648227');
INSERT INTO "attempts" VALUES(225,40,7,5,'choice','第二个：180','right',NULL,'答对了！',NULL,NULL,NULL,'2026-12-31 05:04:35.685189');
INSERT INTO "attempts" VALUES(226,41,0,4,'answer','5','wrong',NULL,'Check your working, and try again.','5','circle_area',0,'2026-12-31 05:04:35.748300');
INSERT INTO "attempts" VALUES(227,42,0,6,'answer','50.24平方米','right',NULL,'答对了！','50.24平方米','circle_area',1,'2026-12-31 05:04:35.774848');
INSERT INTO "attempts" VALUES(228,43,0,5,'answer','5','wrong',NULL,'Check your working, and try again.','5','cuboid_volume',0,'2026-12-31 05:04:35.804302');
INSERT INTO "attempts" VALUES(229,43,1,5,'answer','30 L','right',NULL,'That''s right!','30 L',NULL,NULL,'2026-12-31 05:04:35.814184');
INSERT INTO "attempts" VALUES(230,44,0,0,'answer','obtuse','wrong',NULL,'That isn''t your teacher''s answer. Try again.',NULL,NULL,NULL,'2026-12-31 05:04:35.831120');
INSERT INTO "attempts" VALUES(231,45,0,-1,'hint','','',NULL,'',NULL,NULL,NULL,'2026-12-31 05:04:35.851988');
INSERT INTO "attempts" VALUES(232,45,1,5,'answer','7 cm and 105 cm²','right',NULL,'That''s right!','7 cm; 105 cm²',NULL,NULL,'2026-12-31 05:04:35.884854');
INSERT INTO "attempts" VALUES(233,46,0,5,'answer','5 and 5','wrong',NULL,'第1个答案：检查一下计算过程，再试一次。','5; 5','triangle_area',0,'2026-12-31 05:04:35.928431');
INSERT INTO "attempts" VALUES(234,47,0,4,'answer','201.06 in²','right',NULL,'That''s right!','201.06 in²','circle_area',1,'2026-12-31 05:04:35.976522');
INSERT INTO "attempts" VALUES(235,48,0,6,'answer','5','wrong',NULL,'检查一下计算过程，再试一次。','5','circle_area',0,'2026-12-31 05:04:36.060285');
INSERT INTO "attempts" VALUES(236,48,1,6,'answer','50.24平方米','right',NULL,'答对了！','50.24平方米',NULL,NULL,'2026-12-31 05:04:36.090187');
INSERT INTO "attempts" VALUES(237,49,0,5,'answer','5','wrong',NULL,'Check your working, and try again.','5','cuboid_volume',0,'2026-12-31 05:04:36.124675');
INSERT INTO "attempts" VALUES(238,49,1,0,'choice','Volume of a cuboid: V = l × w × h','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:36.136761');
INSERT INTO "attempts" VALUES(239,49,2,1,'choice','50 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:36.159793');
INSERT INTO "attempts" VALUES(240,49,3,2,'choice','20 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:36.176921');
INSERT INTO "attempts" VALUES(241,49,4,3,'choice','30 cm','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:36.197250');
INSERT INTO "attempts" VALUES(242,49,5,4,'answer','13.7','wrong',NULL,'Check your working, and try again.','13.7',NULL,NULL,'2026-12-31 05:04:36.234824');
INSERT INTO "attempts" VALUES(243,49,6,4,'go_on','13.7','',NULL,'We''ll go on with your value, and look back at the end.','13.7',NULL,NULL,'2026-12-31 05:04:36.269569');
INSERT INTO "attempts" VALUES(244,49,7,5,'answer','This step gives 0.0137 L.','right',NULL,'That follows from your earlier value, so this step is fine.','0.0137 L',NULL,NULL,'2026-12-31 05:04:36.306586');
INSERT INTO "attempts" VALUES(245,50,0,-1,'hint','','',NULL,'',NULL,NULL,NULL,'2026-12-31 05:04:36.361605');
INSERT INTO "attempts" VALUES(246,50,1,0,'answer','isosceles','right',NULL,'That''s right!',NULL,NULL,NULL,'2026-12-31 05:04:36.370494');
INSERT INTO "attempts" VALUES(247,51,0,4,'answer','314.16 m²','wrong','radius_diameter_swap','It looks as if you took the diameter as the radius. The radius is only half of the way across.','314.16 m²','circle_radius',0,'2026-12-31 05:04:36.385929');
INSERT INTO "attempts" VALUES(248,52,0,-1,'choice','Area of a circle: A = πr²','ungraded',NULL,'A person has corrected this problem, so this step no longer counts.',NULL,NULL,NULL,'2026-12-31 05:04:36.408695');
INSERT INTO "attempts" VALUES(249,52,1,-1,'choice','10 m','ungraded',NULL,'A person has corrected this problem, so this step no longer counts.',NULL,NULL,NULL,'2026-12-31 05:04:36.426338');
INSERT INTO "attempts" VALUES(250,52,2,0,'answer','This step gives 100π m² ≈ 314.16 m².','wrong','radius_diameter_swap','It looks as if you took the diameter as the radius. The radius is only half of the way across.','314.16 m²',NULL,NULL,'2026-12-31 05:04:36.445449');
INSERT INTO "attempts" VALUES(251,53,0,-1,'choice','Area of a circle: A = πr²','ungraded',NULL,'A person has corrected this problem, so this step no longer counts.',NULL,NULL,NULL,'2026-12-31 05:04:36.477324');
INSERT INTO "attempts" VALUES(252,53,1,-1,'choice','10 m','ungraded',NULL,'A person has corrected this problem, so this step no longer counts.',NULL,NULL,NULL,'2026-12-31 05:04:36.502951');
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
INSERT INTO "classes" VALUES(1,2,'Oak','PY4TGMT5',7,'2026-12-31 05:04:28.563201');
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
INSERT INTO "credentials" VALUES(2,'staff:ada','$argon2id$v=19$m=19456,t=2,p=1$42itdw4dMJVl/VKbXTafKw$Cl376dxw8Jg3Lhsh9gXhxSxsr65QOXOv3uDux/nNXnc');
INSERT INTO "credentials" VALUES(3,'student:0737c5373739e56e:mei','$argon2id$v=19$m=19456,t=2,p=1$IbCtHEudbH4dsaQVDwsMdQ$Y2fu7XtshygsD3Y7Q671jYdg1ArbUtAPhO/S4wEg6iU');
INSERT INTO "credentials" VALUES(4,'student:0737c5373739e56e:sam','$argon2id$v=19$m=19456,t=2,p=1$Pl27+alO+TJdM0IsWXckZg$PCr7Cv7YCjNdi65SPWOD2texEEUJV6/Cac5WLDN3oNI');
INSERT INTO "credentials" VALUES(5,'student:0737c5373739e56e:kim','$argon2id$v=19$m=19456,t=2,p=1$uqJAZlwU3ZPOwtVUoNx+TA$BBwkbBNj+4iDfQk5qbIzm6pg0s2ZVnu69MPaGpDV3BE');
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
INSERT INTO "enrolments" VALUES(3,1);
INSERT INTO "enrolments" VALUES(4,1);
INSERT INTO "enrolments" VALUES(5,1);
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
INSERT INTO "first_marks" VALUES(51,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area({10}[m])','[{"task": 2, "kind": "answer", "typed": "314.16 m\u00b2", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": "314.16 m\u00b2", "skill": "circle_area", "correct": true}]');
INSERT INTO "first_marks" VALUES(52,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area({10}[m])','[{"task": 0, "kind": "choice", "typed": "Area of a circle: A = \u03c0r\u00b2", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": null, "skill": null, "correct": null}, {"task": 1, "kind": "choice", "typed": "10 m", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": null, "skill": null, "correct": null}, {"task": 2, "kind": "answer", "typed": "This step gives 100\u03c0 m\u00b2 \u2248 314.16 m\u00b2.", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": "314.16 m\u00b2", "skill": "circle_area", "correct": true}]');
INSERT INTO "first_marks" VALUES(53,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area({10}[m])','[{"task": 0, "kind": "choice", "typed": "Area of a circle: A = \u03c0r\u00b2", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": null, "skill": null, "correct": null}, {"task": 1, "kind": "choice", "typed": "10 m", "verdict": "right", "mistake": null, "feedback": "That''s right!", "read_as": null, "skill": null, "correct": null}]');
CREATE TABLE grade_overrides (
	teacher_id INTEGER NOT NULL, 
	grade INTEGER NOT NULL, 
	formulas JSON NOT NULL, 
	CONSTRAINT pk_grade_overrides PRIMARY KEY (teacher_id, grade), 
	CONSTRAINT fk_grade_overrides_teacher_id FOREIGN KEY(teacher_id) REFERENCES people (id) ON DELETE CASCADE
);
CREATE TABLE guesses (
	login_hash TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	last_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (login_hash)
);
INSERT INTO "guesses" VALUES('8fb6d5f37e8055ce720bd0b1d56587f88c0071f285966ba17e72b2b12672aa73',1,'2026-12-31 05:04:28.497265');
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
INSERT INTO "people" VALUES(1,'You',NULL,'2026-12-31 05:04:28.431549');
INSERT INTO "people" VALUES(2,'Ada',NULL,'2026-12-31 05:04:28.544641');
INSERT INTO "people" VALUES(3,'Mei',NULL,'2026-12-31 05:04:28.607667');
INSERT INTO "people" VALUES(4,'Sam',NULL,'2026-12-31 05:04:28.642435');
INSERT INTO "people" VALUES(5,'Kim',NULL,'2026-12-31 05:04:28.687196');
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
INSERT INTO "problem_sets" VALUES(1,2,'Shapes','9a61c4b8ebc2634a82235aff6acd290245691aea498a7fe6a4e3c5f5502b7fdb','2026-12-31 05:04:34.283668');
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
INSERT INTO "queue_items" VALUES(1,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}',NULL,'8fd2157e02e6eba91d1363c5529c86c6a8866dd6e9c45079b6c86910acd5cf10','8f05f0ef1ef5c89c0e2377dc700097819f34c334bd749227ffed6257cf12fa87','en','done',0,0,0,NULL,NULL,NULL,NULL,NULL,0,'2026-12-31 05:04:36.546707');
CREATE TABLE queue_notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT fk_queue_notes_item_id FOREIGN KEY(item_id) REFERENCES queue_items (id) ON DELETE CASCADE
);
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
INSERT INTO "results" VALUES(33,1,3,'helped',1,'5; 5',NULL,NULL);
INSERT INTO "results" VALUES(34,2,3,'wrong',3,'5; 5',NULL,'area_perimeter_swap');
INSERT INTO "results" VALUES(35,3,3,'wrong',1,NULL,NULL,NULL);
INSERT INTO "results" VALUES(36,4,3,'wrong',1,'5',NULL,NULL);
INSERT INTO "results" VALUES(37,5,3,'right',0,NULL,NULL,NULL);
INSERT INTO "results" VALUES(38,6,3,'helped',1,'obtuse',NULL,NULL);
INSERT INTO "results" VALUES(39,1,4,'wrong',2,'5; 5',NULL,NULL);
INSERT INTO "results" VALUES(40,2,4,'wrong',1,NULL,NULL,NULL);
INSERT INTO "results" VALUES(41,3,4,'wrong',1,'5',NULL,NULL);
INSERT INTO "results" VALUES(42,4,4,'right',0,NULL,NULL,NULL);
INSERT INTO "results" VALUES(43,5,4,'helped',1,'5',NULL,NULL);
INSERT INTO "results" VALUES(44,6,4,'wrong',1,'obtuse',NULL,NULL);
INSERT INTO "results" VALUES(45,1,5,'helped',0,NULL,NULL,NULL);
INSERT INTO "results" VALUES(46,2,5,'wrong',1,'5; 5',NULL,NULL);
INSERT INTO "results" VALUES(47,3,5,'right',0,NULL,NULL,NULL);
INSERT INTO "results" VALUES(48,4,5,'helped',1,'5',NULL,NULL);
INSERT INTO "results" VALUES(49,5,5,'wrong',2,'5',NULL,NULL);
INSERT INTO "results" VALUES(50,6,5,'helped',0,NULL,NULL,NULL);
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
INSERT INTO "revisions" VALUES(1,1,'approved','{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area(circle_radius({10}[m]))','circle_area({10}[m])','v1',2,'Ada','2026-12-31 05:04:36.550199');
CREATE TABLE roles (
	person_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT pk_roles PRIMARY KEY (person_id, role), 
	CONSTRAINT fk_roles_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "roles" VALUES(1,'student');
INSERT INTO "roles" VALUES(1,'teacher');
INSERT INTO "roles" VALUES(1,'annotator');
INSERT INTO "roles" VALUES(2,'annotator');
INSERT INTO "roles" VALUES(2,'teacher');
INSERT INTO "roles" VALUES(3,'student');
INSERT INTO "roles" VALUES(4,'student');
INSERT INTO "roles" VALUES(5,'student');
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	person_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_sessions_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('f0162253b91eca4287cb187b3e3ead9e3afdfd6a8df783b072a945639e2bec04',2,'2027-01-14 05:04:28.544641');
INSERT INTO "sessions" VALUES('05eda12e8bd140c137279ff379e6d20a34054802cb40b1478c488806b8a9d476',3,'2026-12-31 17:04:28.607667');
INSERT INTO "sessions" VALUES('207d03cc4f04287ef4c027ccf70e2dbd27263824b71c6670bfc04f2a738f4837',4,'2026-12-31 17:04:28.642435');
INSERT INTO "sessions" VALUES('7193aad231cfd599fddb5337d4b3999e9913bfab64ed68da0fccdd5e9ffbca47',5,'2026-12-31 17:04:28.687196');
CREATE TABLE set_members (
	set_id INTEGER NOT NULL, 
	problem_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	CONSTRAINT pk_set_members PRIMARY KEY (set_id, problem_id), 
	CONSTRAINT fk_set_members_set_id FOREIGN KEY(set_id) REFERENCES problem_sets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_set_members_problem_id FOREIGN KEY(problem_id) REFERENCES teacher_problems (id) ON DELETE CASCADE
);
INSERT INTO "set_members" VALUES(1,1,0);
INSERT INTO "set_members" VALUES(1,2,1);
INSERT INTO "set_members" VALUES(1,3,2);
INSERT INTO "set_members" VALUES(1,4,3);
INSERT INTO "set_members" VALUES(1,5,4);
INSERT INTO "set_members" VALUES(1,6,5);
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
INSERT INTO "teacher_problems" VALUES(1,2,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','1829d0700a0e796cb6e0f344fb01c8509dcb9e50c0209228ef76a5d5988bd73a',NULL,'approved','[]','null','2026-12-31 05:04:34.280146');
INSERT INTO "teacher_problems" VALUES(2,2,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','8900be47279b021854a4e5af20fc9bf7d5ea24a1e6f9619654e7eec01d423159',NULL,'approved','[]','null','2026-12-31 05:04:34.280146');
INSERT INTO "teacher_problems" VALUES(3,2,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','0d5264280aeac5cadcdfd0e2b724acd4ef903b58ad1d12d43f14b5f490781922',NULL,'approved','[]','null','2026-12-31 05:04:34.280146');
INSERT INTO "teacher_problems" VALUES(4,2,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','c92c0fa402f9bd006774b20528cdc4ee2b576a159d618d27e5d035bc12192344',NULL,'approved','[]','null','2026-12-31 05:04:34.280146');
INSERT INTO "teacher_problems" VALUES(5,2,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','132b8c5bb407fec500d0559f1e3586b5825d3c99cedfa7ead5070c3f218b4c20',NULL,'approved','[]','null','2026-12-31 05:04:34.280146');
INSERT INTO "teacher_problems" VALUES(6,2,'{"version": 1, "text": "Name a triangle with two equal sides.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [21, 24], "in_words": true}], "asked": [], "pi": null, "rounding": null, "masked": "Name a triangle with <n> equal sides."}',NULL,'300885d80521bcf3194b651eb2ee9dd2d79bad62accc60ec0f3e40e5231d2aa0','isosceles','approved','[]','null','2026-12-31 05:04:34.280146');
CREATE TABLE work_wordings (
	work_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	CONSTRAINT pk_work_wordings PRIMARY KEY (work_id), 
	CONSTRAINT fk_work_wordings_work_id FOREIGN KEY(work_id) REFERENCES works (id) ON DELETE CASCADE
);
INSERT INTO "work_wordings" VALUES(1,'3a6d2095a1e56de5794c467a925932d04cc086a70d5f13149fef688383f1dc4b');
INSERT INTO "work_wordings" VALUES(2,'e41515fd2c6032572a51c30ddc096e9342302b8cd81c6324c6a3cc097203ac74');
INSERT INTO "work_wordings" VALUES(3,'cb5ea22d0d9757f83eecc76379f561ff756804b0eda1a66641caa9054fedfd99');
INSERT INTO "work_wordings" VALUES(4,'f8f8ce6ad3e56460d31f7d92fe8f0148e456283eb1b7a59fcd1fcc4d1e55b3ee');
INSERT INTO "work_wordings" VALUES(5,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(6,'9432a9061dfa2c08be3f14ab1d67069c776c175934adb1d92a0148c0f097fe03');
INSERT INTO "work_wordings" VALUES(7,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(8,'f9386e0a9511c8d2cd39da670410ff23b5a2033928faccdb60e6740e1b7ea218');
INSERT INTO "work_wordings" VALUES(9,'6be898a464d19d5c5ee2eef94d8e32bd5f485804f567ad995feace6615b58aa6');
INSERT INTO "work_wordings" VALUES(10,'3d9888c61763f60cc0882d43aa66602077838b69cd20cb4182e4fbbc0b30438a');
INSERT INTO "work_wordings" VALUES(11,'fd0393674b0548d26cf9c0a0471dd8fbc80e5948264fd80060b588825cd56391');
INSERT INTO "work_wordings" VALUES(12,'ce2c25824a4bc263a48156f1cd3a4a87338c2b6dd1be73c99532855d7dcb9ede');
INSERT INTO "work_wordings" VALUES(13,'eeab73f7537d208d75276eab614528d6a418780bcc1e08228b0789ae4256092b');
INSERT INTO "work_wordings" VALUES(14,'beb2afc7bd99e4efb18b7dc1fa14d89c024ffdeb45d2a8adf8f574a3e935875f');
INSERT INTO "work_wordings" VALUES(15,'37fbb1ab97888f50018dfa6970a57be7e6e96d6b88cb129a18eef56a3b6f01ef');
INSERT INTO "work_wordings" VALUES(16,'36e9143b870a0ec822386cd8246a82ed697a875f5fbe00415fe3b7c964b5144a');
INSERT INTO "work_wordings" VALUES(17,'998fcc16f96481d6eb549041212f4c2085ab00262c1b21db0a33b6ee9ed7cc27');
INSERT INTO "work_wordings" VALUES(18,'ec0f02c1bc2965213281ca2a6fc38ca9b198210e3860987fa7667b7350a443dc');
INSERT INTO "work_wordings" VALUES(19,'d97400e1137c1a5b3c64a62fc99a07b305a4da2d4075b04f1c1ecd37eefd86e7');
INSERT INTO "work_wordings" VALUES(20,'a95ce4b4482d945d07c206309c5e5adcb79ec6f72d66d3b5fb092e5f4c2ac410');
INSERT INTO "work_wordings" VALUES(21,'7618981c3072b91e58cc822c4092b3fbfed49b488df8963fcde69a893c7a463d');
INSERT INTO "work_wordings" VALUES(22,'48fffea413112633ca664463a7b3999641863f4a451e154311cd08da8d20f36b');
INSERT INTO "work_wordings" VALUES(23,'bb76aeabacebfc982e35758b1836a3109413a47def405f9978bcb1b0e86a1f98');
INSERT INTO "work_wordings" VALUES(24,'933e2db2acaefa68f216435892f185da42ee25c3088a408f530d9c5163709210');
INSERT INTO "work_wordings" VALUES(25,'b3c26ccd74593a201b278f2f5293335b5c1a4bac124d00bbd2ea89ec91515829');
INSERT INTO "work_wordings" VALUES(26,'13edb9861e90bec102cfa8298203764995b324d91c70d8223b90362c93f796e5');
INSERT INTO "work_wordings" VALUES(27,'b034ab09b22f3792f861e2e0a52c94a53bdf0a6317ab6ca81059cc382dc513a8');
INSERT INTO "work_wordings" VALUES(28,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(29,'2d42163c4023c47f7f399a0e00a2a17e31599a4461b5c9b26eb1d2fb0c88b1c7');
INSERT INTO "work_wordings" VALUES(30,'4f7c7d24326cc647ec0e5659bc189546bf69079bb6d0632bbc4cfabb7e8079bd');
INSERT INTO "work_wordings" VALUES(31,'1cdaff2945e1fddb3cfc4abd010476f24fe77ad7e75781572097cf6ad85e2c7d');
INSERT INTO "work_wordings" VALUES(32,'715728480799d9b7ffb942fa3ed108c5700875973748b257555321dcb19ac66d');
INSERT INTO "work_wordings" VALUES(33,'3a6d2095a1e56de5794c467a925932d04cc086a70d5f13149fef688383f1dc4b');
INSERT INTO "work_wordings" VALUES(34,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(35,'998fcc16f96481d6eb549041212f4c2085ab00262c1b21db0a33b6ee9ed7cc27');
INSERT INTO "work_wordings" VALUES(36,'bb76aeabacebfc982e35758b1836a3109413a47def405f9978bcb1b0e86a1f98');
INSERT INTO "work_wordings" VALUES(37,'4f7c7d24326cc647ec0e5659bc189546bf69079bb6d0632bbc4cfabb7e8079bd');
INSERT INTO "work_wordings" VALUES(38,'252d8343f85d4e3b66000fd580a114b5d9e796d247aa0fc13d8c4c21c0f68e36');
INSERT INTO "work_wordings" VALUES(39,'3a6d2095a1e56de5794c467a925932d04cc086a70d5f13149fef688383f1dc4b');
INSERT INTO "work_wordings" VALUES(40,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(41,'998fcc16f96481d6eb549041212f4c2085ab00262c1b21db0a33b6ee9ed7cc27');
INSERT INTO "work_wordings" VALUES(42,'bb76aeabacebfc982e35758b1836a3109413a47def405f9978bcb1b0e86a1f98');
INSERT INTO "work_wordings" VALUES(43,'4f7c7d24326cc647ec0e5659bc189546bf69079bb6d0632bbc4cfabb7e8079bd');
INSERT INTO "work_wordings" VALUES(44,'252d8343f85d4e3b66000fd580a114b5d9e796d247aa0fc13d8c4c21c0f68e36');
INSERT INTO "work_wordings" VALUES(45,'3a6d2095a1e56de5794c467a925932d04cc086a70d5f13149fef688383f1dc4b');
INSERT INTO "work_wordings" VALUES(46,'4b70779b54e2cf08cdf6a9534b078d19b3e0724c70673027501c7ed8f730f251');
INSERT INTO "work_wordings" VALUES(47,'998fcc16f96481d6eb549041212f4c2085ab00262c1b21db0a33b6ee9ed7cc27');
INSERT INTO "work_wordings" VALUES(48,'bb76aeabacebfc982e35758b1836a3109413a47def405f9978bcb1b0e86a1f98');
INSERT INTO "work_wordings" VALUES(49,'4f7c7d24326cc647ec0e5659bc189546bf69079bb6d0632bbc4cfabb7e8079bd');
INSERT INTO "work_wordings" VALUES(50,'252d8343f85d4e3b66000fd580a114b5d9e796d247aa0fc13d8c4c21c0f68e36');
INSERT INTO "work_wordings" VALUES(51,'8f05f0ef1ef5c89c0e2377dc700097819f34c334bd749227ffed6257cf12fa87');
INSERT INTO "work_wordings" VALUES(52,'8f05f0ef1ef5c89c0e2377dc700097819f34c334bd749227ffed6257cf12fa87');
INSERT INTO "work_wordings" VALUES(53,'8f05f0ef1ef5c89c0e2377dc700097819f34c334bd749227ffed6257cf12fa87');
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
INSERT INTO "works" VALUES(1,3,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','439752fc8a44d7e7d72f0aa1c9cf138533084d7212843a937277d0a010b0f525','guide','typed',NULL,'finished','2026-12-31 05:04:29.194073','2026-12-31 05:04:29.669719');
INSERT INTO "works" VALUES(2,4,'{"version": 1, "text": "The breadth of a rectangle is 4 cm less than half its length, and its perimeter is 58 cm. Find its length and breadth.", "language": "en", "numbers": [{"value": "4", "occurrence": 1, "unit": "cm", "span": [30, 34], "in_words": false}, {"value": "58", "occurrence": 1, "unit": "cm", "span": [83, 88], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "The breadth of a rectangle is <n> cm less than half its length, and its perimeter is <n> cm. Find its length and breadth."}','both(solve(rectangle_perimeter(x, x / 2 - {4}[cm]), {58}[cm]), solve(rectangle_perimeter(x, x / 2 - {4}[cm]), {58}[cm]) / 2 - {4}[cm])','59a09bf0a029a67d2b3109399f4877e6f8b7d5a120eb380714678f9473dc58c8','practice','typed',NULL,'open','2026-12-31 05:04:29.700498',NULL);
INSERT INTO "works" VALUES(3,5,'{"version": 1, "text": "need the area and circumfrence of a circle thats 5 ft wide pls", "language": "en", "numbers": [{"value": "5", "occurrence": 1, "unit": "ft", "span": [49, 53], "in_words": false}], "asked": [], "pi": null, "rounding": null, "masked": "need the area and circumfrence of a circle thats <n> ft wide pls"}','both(circle_area(circle_radius({5}[ft])), circumference_diameter({5}[ft]))','a45d61ea91090c2644542d3d9ec2061ad309d3ea7115f4dbcceaf6ac1f13ed3b','guide','typed',NULL,'finished','2026-12-31 05:04:30.180636','2026-12-31 05:04:30.211735');
INSERT INTO "works" VALUES(4,3,'{"version": 1, "text": "A round mirror is 50 cm in diameter. How much glass is in it, and how long is the metal strip round its edge?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [18, 23], "in_words": false}], "asked": [{"kind": "", "unit": null}, {"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "A round mirror is <n> cm in diameter. How much glass is in it, and how long is the metal strip round its edge?"}','both(circle_area(circle_radius({50}[cm])), circumference_diameter({50}[cm]))','f4dbef12f90d9bf431c4c9cc576d3997a031e8631022d54100c685773eeccbdd','practice','typed',NULL,'finished','2026-12-31 05:04:30.223342','2026-12-31 05:04:30.489263');
INSERT INTO "works" VALUES(5,4,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','guide','typed',NULL,'open','2026-12-31 05:04:30.509211',NULL);
INSERT INTO "works" VALUES(6,5,'{"version": 1, "text": "A semicircular rug has radius 3 ft. Does it cover more floor than a mat 5 ft by 2.5 ft?", "language": "en", "numbers": [{"value": "3", "occurrence": 1, "unit": "ft", "span": [30, 34], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "ft", "span": [72, 76], "in_words": false}, {"value": "2.5", "occurrence": 1, "unit": "ft", "span": [80, 86], "in_words": false}], "asked": [], "pi": null, "rounding": null, "masked": "A semicircular rug has radius <n> ft. Does it cover more floor than a mat <n> ft by <n> ft?"}','compare(circle_area({3}[ft]) / 2, rectangle_area({5}[ft], {2.5}[ft]))','20e81d16c30d8faccb2c1a521dbae14c54b9cccbc6c4c9844536948641d52637','practice','typed',NULL,'finished','2026-12-31 05:04:30.600375','2026-12-31 05:04:30.999831');
INSERT INTO "works" VALUES(7,3,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','guide','typed',NULL,'open','2026-12-31 05:04:31.020853',NULL);
INSERT INTO "works" VALUES(8,4,'{"version": 1, "text": "which holds more a 10x10x10 cube or a 12x9x9 box", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": null, "span": [19, 21], "in_words": false}, {"value": "10", "occurrence": 2, "unit": null, "span": [22, 24], "in_words": false}, {"value": "10", "occurrence": 3, "unit": null, "span": [25, 27], "in_words": false}, {"value": "12", "occurrence": 1, "unit": null, "span": [38, 40], "in_words": false}, {"value": "9", "occurrence": 1, "unit": null, "span": [41, 42], "in_words": false}, {"value": "9", "occurrence": 2, "unit": null, "span": [43, 44], "in_words": false}], "asked": [], "pi": null, "rounding": null, "masked": "which holds more a <n>x<n>x<n> cube or a <n>x<n>x<n> box"}','compare(cuboid_volume({10}, {10@2}, {10@3}), cuboid_volume({12}, {9}, {9@2}))','c1460776b90e2de31e3849de90aa960b60625ea3b78a1c13c4437d0ab15fc7c0','practice','typed',NULL,'finished','2026-12-31 05:04:31.141847','2026-12-31 05:04:31.440530');
INSERT INTO "works" VALUES(9,5,'{"version": 1, "text": "A gold cube of edge 3 cm is hammered into a sheet 0.1 mm thick. Find the area of the sheet in cm\u00b2.", "language": "en", "numbers": [{"value": "3", "occurrence": 1, "unit": "cm", "span": [20, 24], "in_words": false}, {"value": "0.1", "occurrence": 1, "unit": "mm", "span": [50, 56], "in_words": false}], "asked": [{"kind": "area", "unit": "cm^2"}], "pi": null, "rounding": null, "masked": "A gold cube of edge <n> cm is hammered into a sheet <n> mm thick. Find the area of the sheet in cm^2."}','solve(prism_volume(x, {0.1}[mm]), cube_volume({3}[cm]))','c02bfacb22b2032eeea56ae915ebb208053fc0a89d08dd03417200f628d0907f','guide','typed',NULL,'open','2026-12-31 05:04:31.456367',NULL);
INSERT INTO "works" VALUES(10,3,'{"version": 1, "text": "\u4e00\u4e2a\u5706\u67f1\u5f62\u6c34\u676f\uff0c\u5982\u679c\u52a0\u9ad82\u5398\u7c73\uff0c\u4fa7\u9762\u5c31\u8981\u591a\u752843.96\u5e73\u65b9\u5398\u7c73\u7684\u6750\u6599\u3002\u676f\u5e95\u7684\u76f4\u5f84\u662f\u591a\u5c11\uff1f", "language": "zh", "numbers": [{"value": "2", "occurrence": 1, "unit": "cm", "span": [12, 15], "in_words": false}, {"value": "43.96", "occurrence": 1, "unit": "cm^2", "span": [22, 31], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": "3.14", "rounding": null, "masked": "\u4e00\u4e2a\u5706\u67f1\u5f62\u6c34\u676f,\u5982\u679c\u52a0\u9ad8<n>\u5398\u7c73,\u4fa7\u9762\u5c31\u8981\u591a\u7528<n>\u5e73\u65b9\u5398\u7c73\u7684\u6750\u6599\u3002\u676f\u5e95\u7684\u76f4\u5f84\u662f\u591a\u5c11?"}','solve(cylinder_lateral(circle_radius(x), {2}[cm]), {43.96}[cm^2])','14734fecc14fe4609e1917efc9702d3b9e589c5387efe0894dea719ae5f36ec2','practice','typed',NULL,'finished','2026-12-31 05:04:31.620294','2026-12-31 05:04:31.655917');
INSERT INTO "works" VALUES(11,4,'{"version": 1, "text": "A mural is copied from a sketch 18 in. long and 12 in. high. The mural will be 15 ft long. How many feet high will it be?", "language": "en", "numbers": [{"value": "18", "occurrence": 1, "unit": "in", "span": [32, 37], "in_words": false}, {"value": "12", "occurrence": 1, "unit": "in", "span": [48, 53], "in_words": false}, {"value": "15", "occurrence": 1, "unit": "ft", "span": [79, 84], "in_words": false}], "asked": [{"kind": "", "unit": "ft"}], "pi": null, "rounding": null, "masked": "A mural is copied from a sketch <n> in. long and <n> in. high. The mural will be <n> ft long. How many feet high will it be?"}','solve(x / {15}[ft], {12}[in] / {18}[in])','acd1d90edae50cdc6ef5a5319b7e6665023acc45c7b0e77089f16758d1768600','guide','typed',NULL,'finished','2026-12-31 05:04:31.667618','2026-12-31 05:04:31.860207');
INSERT INTO "works" VALUES(12,5,'{"version": 1, "text": "\u4e00\u4e2a\u5e73\u884c\u56db\u8fb9\u5f62\u6bd4\u548c\u5b83\u7b49\u5e95\u7b49\u9ad8\u7684\u4e09\u89d2\u5f62\u592717.5\u5e73\u65b9\u5398\u7c73\uff0c\u6c42\u5e73\u884c\u56db\u8fb9\u5f62\u7684\u9762\u79ef\u3002", "language": "zh", "numbers": [{"value": "17.5", "occurrence": 1, "unit": "cm^2", "span": [19, 27], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": "3.14", "rounding": null, "masked": "\u4e00\u4e2a\u5e73\u884c\u56db\u8fb9\u5f62\u6bd4\u548c\u5b83\u7b49\u5e95\u7b49\u9ad8\u7684\u4e09\u89d2\u5f62\u5927<n>\u5e73\u65b9\u5398\u7c73,\u6c42\u5e73\u884c\u56db\u8fb9\u5f62\u7684\u9762\u79ef\u3002"}','solve(x - x / 2, {17.5}[cm^2])','66aff558eb839856d72b261bcc32d591089575c9d89f2b2f6c3a90abfc58965b','practice','typed',NULL,'open','2026-12-31 05:04:31.881545',NULL);
INSERT INTO "works" VALUES(13,3,'{"version": 1, "text": "Fay puts away \u00a38 each week for a \u00a375 skateboard. After how many weeks will she have enough?", "language": "en", "numbers": [{"value": "8", "occurrence": 1, "unit": "gbp/week", "span": [14, 26], "in_words": false}, {"value": "75", "occurrence": 1, "unit": "gbp", "span": [33, 36], "in_words": false}], "asked": [{"kind": "", "unit": "week"}], "pi": null, "rounding": null, "masked": "Fay puts away \u00a3<n> each week for a \u00a3<n> skateboard. After how many weeks will she have enough?"}','ceil({75}[gbp] / {8}[gbp/week])','d2fb48eb07a6d6ca69212c8e43e191ac7d69eaaada73ee60f1d7a70c429914b6','guide','typed',NULL,'finished','2026-12-31 05:04:31.909739','2026-12-31 05:04:31.945582');
INSERT INTO "works" VALUES(14,4,'{"version": 1, "text": "A spray can covers 2 m\u00b2. How many cans does Isla need for 10 cube seats with 45 cm edges, spraying every face?", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": "m^2", "span": [19, 23], "in_words": false}, {"value": "10", "occurrence": 1, "unit": null, "span": [58, 60], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "cm", "span": [77, 82], "in_words": false}], "asked": [{"kind": "count", "unit": null}], "pi": null, "rounding": null, "masked": "A spray can covers <n> m^2. How many cans does Isla need for <n> cube seats with <n> cm edges, spraying every face?"}','ceil({10} * cube_surface({45}[cm]) / {2}[m^2])','f93a56ced584d516c62802eea99b141a3775bcf1178ebb2efbda2089731fcf02','practice','typed',NULL,'open','2026-12-31 05:04:31.950627',NULL);
INSERT INTO "works" VALUES(15,5,'{"version": 1, "text": "\u4e00\u58f6\u679c\u6c41\u67091.5\u5347\uff0c\u5012\u8fdb\u5185\u534a\u5f843\u5398\u7c73\u3001\u9ad810\u5398\u7c73\u7684\u5706\u67f1\u5f62\u676f\u5b50\uff0c\u6700\u591a\u80fd\u5012\u6ee1\u51e0\u676f\uff1f", "language": "zh", "numbers": [{"value": "1.5", "occurrence": 1, "unit": "L", "span": [5, 9], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "cm", "span": [15, 18], "in_words": false}, {"value": "10", "occurrence": 1, "unit": "cm", "span": [20, 24], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": "3.14", "rounding": null, "masked": "\u4e00\u58f6\u679c\u6c41\u6709<n>\u5347,\u5012\u8fdb\u5185\u534a\u5f84<n>\u5398\u7c73\u3001\u9ad8<n>\u5398\u7c73\u7684\u5706\u67f1\u5f62\u676f\u5b50,\u6700\u591a\u80fd\u5012\u6ee1\u51e0\u676f?"}','floor({1.5}[L] / cylinder_volume({3}[cm], {10}[cm]))','ca370935056736bf1249a717d870b9352e7627d8dc4f2541c76c7029a435f3d3','guide','typed',NULL,'finished','2026-12-31 05:04:32.030361','2026-12-31 05:04:32.191058');
INSERT INTO "works" VALUES(16,3,'{"version": 1, "text": "A jug holds 2 litres of juice. How many cylindrical glasses of radius 3 cm and height 9 cm can be completely filled from it?", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": "L", "span": [12, 20], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "cm", "span": [70, 74], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "cm", "span": [86, 90], "in_words": false}], "asked": [{"kind": "count", "unit": null}], "pi": null, "rounding": null, "masked": "A jug holds <n> litres of juice. How many cylindrical glasses of radius <n> cm and height <n> cm can be completely filled from it?"}','floor({2}[L] / cylinder_volume({3}[cm], {9}[cm]))','adf753aebc19db775c0235b5227843e6366f4945f2618ff54e063d466d7cf2ed','practice','typed',NULL,'open','2026-12-31 05:04:32.212892',NULL);
INSERT INTO "works" VALUES(17,4,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','2b7fe8ddd9c4cd24821023564ec6bfa82cf7875ac229719051eae28fe80821df','guide','typed',NULL,'finished','2026-12-31 05:04:32.454776','2026-12-31 05:04:32.474717');
INSERT INTO "works" VALUES(18,5,'{"version": 1, "text": "\u505a\u4e00\u4e2a\u65e0\u76d6\u7684\u5706\u67f1\u5f62\u94c1\u76ae\u6c34\u6876\uff0c\u5e95\u9762\u76f4\u5f844\u5206\u7c73\uff0c\u9ad85\u5206\u7c73\uff0c\u81f3\u5c11\u7528\u94c1\u76ae____\u5e73\u65b9\u5206\u7c73\u3002", "language": "zh", "numbers": [{"value": "4", "occurrence": 1, "unit": "dm", "span": [18, 21], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "dm", "span": [23, 26], "in_words": false}], "asked": [{"kind": "", "unit": "dm^2"}], "pi": "3.14", "rounding": null, "masked": "\u505a\u4e00\u4e2a\u65e0\u76d6\u7684\u5706\u67f1\u5f62\u94c1\u76ae\u6c34\u6876,\u5e95\u9762\u76f4\u5f84<n>\u5206\u7c73,\u9ad8<n>\u5206\u7c73,\u81f3\u5c11\u7528\u94c1\u76ae____\u5e73\u65b9\u5206\u7c73\u3002"}','cylinder_lateral(circle_radius({4}[dm]), {5}[dm]) + circle_area(circle_radius({4}[dm]))','0e7b0c64bd3fe6357644c2896685e74d113665083d5223eb36da943e8d941a7d','practice','typed',NULL,'finished','2026-12-31 05:04:32.483331','2026-12-31 05:04:32.889475');
INSERT INTO "works" VALUES(19,3,'{"version": 1, "text": "\u949f\u9762\u4e0a\uff0c\u5206\u9488\u4ece2\u8d70\u52309\uff0c\u65cb\u8f6c\u4e86\uff08 \uff09\u5ea6\u3002", "language": "zh", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [7, 8], "in_words": false}, {"value": "9", "occurrence": 1, "unit": null, "span": [10, 11], "in_words": false}], "asked": [{"kind": "", "unit": "deg"}], "pi": "3.14", "rounding": null, "masked": "\u949f\u9762\u4e0a,\u5206\u9488\u4ece<n>\u8d70\u5230<n>,\u65cb\u8f6c\u4e86( )\u5ea6\u3002"}','360 / 12 * ({9} - {2})','3e07cee3ddeeed333e06b84d3aae6f82be934f14525b7163ef323106457036f9','guide','typed',NULL,'open','2026-12-31 05:04:32.919239',NULL);
INSERT INTO "works" VALUES(20,4,'{"version": 1, "text": "me and my 3 cousins share 48 sweets equaly how many do we each get", "language": "en", "numbers": [{"value": "3", "occurrence": 1, "unit": null, "span": [10, 11], "in_words": false}, {"value": "48", "occurrence": 1, "unit": null, "span": [26, 28], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "me and my <n> cousins share <n> sweets equaly how many do we each get"}','{48} / (1 + {3})','4c27f87d58ad9ca4f0ab50a5a81b4d0dd6ee171259e9187ab6e55df8dc05ea81','practice','typed',NULL,'finished','2026-12-31 05:04:33.021238','2026-12-31 05:04:33.085031');
INSERT INTO "works" VALUES(21,5,'{"version": 1, "text": "\u5899\u89d2\u5806\u7740\u4e00\u5806\u7389\u7c73\uff0c\u5f62\u72b6\u662f\u5706\u9525\u7684\u56db\u5206\u4e4b\u4e00\uff0c\u5e95\u9762\u534a\u5f842\u7c73\uff0c\u9ad81.2\u7c73\u3002\u6c42\u8fd9\u5806\u7389\u7c73\u7684\u4f53\u79ef\u3002", "language": "zh", "numbers": [{"value": "1/4", "occurrence": 1, "unit": null, "span": [15, 19], "in_words": false}, {"value": "2", "occurrence": 1, "unit": "m", "span": [24, 26], "in_words": false}, {"value": "1.2", "occurrence": 1, "unit": "m", "span": [28, 32], "in_words": false}], "asked": [{"kind": "volume", "unit": null}], "pi": "3.14", "rounding": null, "masked": "\u5899\u89d2\u5806\u7740\u4e00\u5806\u7389\u7c73,\u5f62\u72b6\u662f\u5706\u9525\u7684<n>,\u5e95\u9762\u534a\u5f84<n>\u7c73,\u9ad8<n>\u7c73\u3002\u6c42\u8fd9\u5806\u7389\u7c73\u7684\u4f53\u79ef\u3002"}','cone_volume({2}[m], {1.2}[m]) * {1/4}','476e0a81802506ec6702a8e0ad35f489d5b3ffdcc79836f77f8f37ab0e8ad343','guide','typed',NULL,'open','2026-12-31 05:04:33.093077',NULL);
INSERT INTO "works" VALUES(22,3,'{"version": 1, "text": "\u4e00\u6839\u957f1.5\u7c73\u7684\u5706\u6728\uff0c\u622a\u62104\u6bb5\u5c0f\u5706\u67f1\u540e\u8868\u9762\u79ef\u589e\u52a0\u4e8642\u5e73\u65b9\u5206\u7c73\u3002\u539f\u6765\u5706\u6728\u7684\u4f53\u79ef\u662f\u591a\u5c11\u7acb\u65b9\u5206\u7c73\uff1f", "language": "zh", "numbers": [{"value": "1.5", "occurrence": 1, "unit": "m", "span": [3, 7], "in_words": false}, {"value": "4", "occurrence": 1, "unit": null, "span": [13, 14], "in_words": false}, {"value": "42", "occurrence": 1, "unit": "dm^2", "span": [25, 31], "in_words": false}], "asked": [{"kind": "", "unit": "dm^3"}], "pi": "3.14", "rounding": null, "masked": "\u4e00\u6839\u957f<n>\u7c73\u7684\u5706\u6728,\u622a\u6210<n>\u6bb5\u5c0f\u5706\u67f1\u540e\u8868\u9762\u79ef\u589e\u52a0\u4e86<n>\u5e73\u65b9\u5206\u7c73\u3002\u539f\u6765\u5706\u6728\u7684\u4f53\u79ef\u662f\u591a\u5c11\u7acb\u65b9\u5206\u7c73?"}','prism_volume({42}[dm^2] / (2 * ({4} - 1)), {1.5}[m])','98b120daa960398f82a998ead1e4952c085681776875b28e581015922bf3b6a0','practice','typed',NULL,'finished','2026-12-31 05:04:33.146171','2026-12-31 05:04:33.355524');
INSERT INTO "works" VALUES(23,4,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','ce2776867d1ad8c030f1a74c9d899dc38fcb8963ca841644bc369317c54de6a2','guide','typed',NULL,'open','2026-12-31 05:04:33.377874',NULL);
INSERT INTO "works" VALUES(24,5,'{"version": 1, "text": "An L-shape is formed when a 5 m by 3 m rectangle is taken from a corner of a 12 m by 9 m rectangle. Find its area.", "language": "en", "numbers": [{"value": "5", "occurrence": 1, "unit": "m", "span": [28, 31], "in_words": false}, {"value": "3", "occurrence": 1, "unit": "m", "span": [35, 38], "in_words": false}, {"value": "12", "occurrence": 1, "unit": "m", "span": [77, 81], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m", "span": [85, 88], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "An L-shape is formed when a <n> m by <n> m rectangle is taken from a corner of a <n> m by <n> m rectangle. Find its area."}','rectangle_area({12}[m], {9}[m]) - rectangle_area({5}[m], {3}[m])','298590fe9f7ae2567faf368ac54737d77286b95030f2a104cd146fbcb7c6683b','practice','typed',NULL,'finished','2026-12-31 05:04:33.552701','2026-12-31 05:04:33.584598');
INSERT INTO "works" VALUES(25,3,'{"version": 1, "text": "A flagpole is steadied by a wire running from 12 m up the pole to the ground 5 m from its foot. How long is the wire?", "language": "en", "numbers": [{"value": "12", "occurrence": 1, "unit": "m", "span": [46, 50], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [77, 80], "in_words": false}], "asked": [{"kind": "", "unit": null}], "pi": null, "rounding": null, "masked": "A flagpole is steadied by a wire running from <n> m up the pole to the ground <n> m from its foot. How long is the wire?"}','hypotenuse({12}[m], {5}[m])','5a7bfe375e981e74c851cd66056f7b1936ba4e81627474fb390f8089366f3c5b','guide','typed',NULL,'finished','2026-12-31 05:04:33.592418','2026-12-31 05:04:33.656466');
INSERT INTO "works" VALUES(26,4,'{"version": 1, "text": "The slant height of a cone is 26 yd, and the radius is 10 yd. What is the altitude?", "language": "en", "numbers": [{"value": "26", "occurrence": 1, "unit": "yd", "span": [30, 35], "in_words": false}, {"value": "10", "occurrence": 1, "unit": "yd", "span": [55, 60], "in_words": false}], "asked": [{"kind": "length", "unit": null}], "pi": null, "rounding": null, "masked": "The slant height of a cone is <n> yd, and the radius is <n> yd. What is the altitude?"}','solve(hypotenuse({10}[yd], x), {26}[yd])','decb1b432ca16679586f0705fb1ea5daa06abdc5c6cc6b9e684b11e38450af08','practice','typed',NULL,'open','2026-12-31 05:04:33.660819',NULL);
INSERT INTO "works" VALUES(27,5,'{"version": 1, "text": "A post is 10 cm square in section and 180 cm tall. Volume of wood?", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "180", "occurrence": 1, "unit": "cm", "span": [38, 44], "in_words": false}], "asked": [], "pi": null, "rounding": null, "masked": "A post is <n> cm square in section and <n> cm tall. Volume of wood?"}','prism_volume(square_area({10}[cm]), {180}[cm])','95eb0015121a3e2690fa1836455d782cf9596bebf6e39fa859e74cd907b9e156','guide','typed',NULL,'finished','2026-12-31 05:04:33.710505','2026-12-31 05:04:33.803183');
INSERT INTO "works" VALUES(28,3,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','practice','typed',NULL,'open','2026-12-31 05:04:33.814575',NULL);
INSERT INTO "works" VALUES(29,4,'{"version": 1, "text": "A rug is 2 m by 50 cm. Find its area.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": "m", "span": [9, 12], "in_words": false}, {"value": "50", "occurrence": 1, "unit": "cm", "span": [16, 21], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A rug is <n> m by <n> cm. Find its area."}','rectangle_area({2}[m], {50}[cm])','e97347cf366d34320a7d1db7b492748d5acd99b76b6d4ee60a92e2cfdd753099','guide','typed',NULL,'finished','2026-12-31 05:04:33.886392','2026-12-31 05:04:33.972240');
INSERT INTO "works" VALUES(30,5,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','294a34bb3d0504dde39d753baaaa4ed52cee25d8bb32a596eca464b5f7d08fc0','practice','typed',NULL,'open','2026-12-31 05:04:33.984604',NULL);
INSERT INTO "works" VALUES(31,3,'{"version": 1, "text": "A square has side 2.5 cm. Find its area to 1 decimal place.", "language": "en", "numbers": [{"value": "2.5", "occurrence": 1, "unit": "cm", "span": [18, 24], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": {"kind": "places", "digits": 1}, "masked": "A square has side <n> cm. Find its area to 1 decimal place."}','square_area({2.5}[cm])','1250df29f1211a66af1d75d283a069c5acf383118401e03c29565ac790af0eaa','guide','typed',NULL,'finished','2026-12-31 05:04:34.151862','2026-12-31 05:04:34.164135');
INSERT INTO "works" VALUES(32,4,'{"version": 1, "text": "\u5706\u7684\u76f4\u5f84\u662f10\u5398\u7c73\uff0c\u6c42\u9762\u79ef\u3002\uff08\u03c0\u53d63.14\uff09", "language": "zh", "numbers": [{"value": "10", "occurrence": 1, "unit": "cm", "span": [5, 9], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": "3.14", "rounding": null, "masked": "\u5706\u7684\u76f4\u5f84\u662f<n>\u5398\u7c73,\u6c42\u9762\u79ef\u3002(\u03c0\u53d63.14)"}','circle_area(circle_radius({10}[cm]))','61f58f50f0e32623e1ea1ed1bb9f57229187a950e3e8ddc4aec569aa8ffaa961','practice','typed',NULL,'finished','2026-12-31 05:04:34.167900','2026-12-31 05:04:34.273119');
INSERT INTO "works" VALUES(33,3,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','439752fc8a44d7e7d72f0aa1c9cf138533084d7212843a937277d0a010b0f525','assigned','A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?',NULL,'finished','2026-12-31 05:04:34.305002','2026-12-31 05:04:34.408749');
INSERT INTO "works" VALUES(34,3,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','assigned','一块三角形果园底80米，高45米，每棵桃树占地9平方米。买来180棵树苗，够栽满果园吗？',NULL,'open','2026-12-31 05:04:34.427556',NULL);
INSERT INTO "works" VALUES(35,3,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','2b7fe8ddd9c4cd24821023564ec6bfa82cf7875ac229719051eae28fe80821df','assigned','A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?',NULL,'finished','2026-12-31 05:04:34.750364','2026-12-31 05:04:34.895823');
INSERT INTO "works" VALUES(36,3,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','ce2776867d1ad8c030f1a74c9d899dc38fcb8963ca841644bc369317c54de6a2','assigned','拴羊的绳子由3米放长到5米，羊能吃到草的面积多了多少平方米？',NULL,'open','2026-12-31 05:04:34.930439',NULL);
INSERT INTO "works" VALUES(37,3,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','294a34bb3d0504dde39d753baaaa4ed52cee25d8bb32a596eca464b5f7d08fc0','assigned','A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?',NULL,'finished','2026-12-31 05:04:34.946527','2026-12-31 05:04:34.953814');
INSERT INTO "works" VALUES(38,3,'{"version": 1, "text": "Name a triangle with two equal sides.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [21, 24], "in_words": true}], "asked": [], "pi": null, "rounding": null, "masked": "Name a triangle with <n> equal sides."}','none.scope','b01ed2895a778ca4955f922b8de07da20904be04b72de1ad6515eb2c9432b3f5','assigned','Name a triangle with two equal sides.',NULL,'finished','2026-12-31 05:04:34.958223','2026-12-31 05:04:34.967782');
INSERT INTO "works" VALUES(39,4,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','439752fc8a44d7e7d72f0aa1c9cf138533084d7212843a937277d0a010b0f525','assigned','A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?',NULL,'open','2026-12-31 05:04:34.971580',NULL);
INSERT INTO "works" VALUES(40,4,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','assigned','一块三角形果园底80米，高45米，每棵桃树占地9平方米。买来180棵树苗，够栽满果园吗？',NULL,'finished','2026-12-31 05:04:35.468779','2026-12-31 05:04:35.685189');
INSERT INTO "works" VALUES(41,4,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','2b7fe8ddd9c4cd24821023564ec6bfa82cf7875ac229719051eae28fe80821df','assigned','A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?',NULL,'open','2026-12-31 05:04:35.723381',NULL);
INSERT INTO "works" VALUES(42,4,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','ce2776867d1ad8c030f1a74c9d899dc38fcb8963ca841644bc369317c54de6a2','assigned','拴羊的绳子由3米放长到5米，羊能吃到草的面积多了多少平方米？',NULL,'finished','2026-12-31 05:04:35.754891','2026-12-31 05:04:35.774848');
INSERT INTO "works" VALUES(43,4,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','294a34bb3d0504dde39d753baaaa4ed52cee25d8bb32a596eca464b5f7d08fc0','assigned','A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?',NULL,'finished','2026-12-31 05:04:35.789003','2026-12-31 05:04:35.814184');
INSERT INTO "works" VALUES(44,4,'{"version": 1, "text": "Name a triangle with two equal sides.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [21, 24], "in_words": true}], "asked": [], "pi": null, "rounding": null, "masked": "Name a triangle with <n> equal sides."}','none.scope','b01ed2895a778ca4955f922b8de07da20904be04b72de1ad6515eb2c9432b3f5','assigned','Name a triangle with two equal sides.',NULL,'open','2026-12-31 05:04:35.823660',NULL);
INSERT INTO "works" VALUES(45,5,'{"version": 1, "text": "A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?", "language": "en", "numbers": [{"value": "44", "occurrence": 1, "unit": "cm", "span": [32, 37], "in_words": false}, {"value": "8", "occurrence": 1, "unit": "cm", "span": [45, 49], "in_words": false}], "asked": [{"kind": "length", "unit": null}, {"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A phone case has a perimeter of <n> cm and is <n> cm taller than it is wide. How wide is it, and what is its area?"}','both(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]), rectangle_area(solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm]) + {8}[cm], solve(rectangle_perimeter(x + {8}[cm], x), {44}[cm])))','439752fc8a44d7e7d72f0aa1c9cf138533084d7212843a937277d0a010b0f525','assigned','A phone case has a perimeter of 44 cm and is 8 cm taller than it is wide. How wide is it, and what is its area?',NULL,'finished','2026-12-31 05:04:35.837904','2026-12-31 05:04:35.884854');
INSERT INTO "works" VALUES(46,5,'{"version": 1, "text": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e9580\u7c73\uff0c\u9ad845\u7c73\uff0c\u6bcf\u68f5\u6843\u6811\u5360\u57309\u5e73\u65b9\u7c73\u3002\u4e70\u6765180\u68f5\u6811\u82d7\uff0c\u591f\u683d\u6ee1\u679c\u56ed\u5417\uff1f", "language": "zh", "numbers": [{"value": "80", "occurrence": 1, "unit": "m", "span": [8, 11], "in_words": false}, {"value": "45", "occurrence": 1, "unit": "m", "span": [13, 16], "in_words": false}, {"value": "9", "occurrence": 1, "unit": "m^2", "span": [23, 27], "in_words": false}, {"value": "180", "occurrence": 1, "unit": null, "span": [30, 33], "in_words": false}], "asked": [], "pi": "3.14", "rounding": null, "masked": "\u4e00\u5757\u4e09\u89d2\u5f62\u679c\u56ed\u5e95<n>\u7c73,\u9ad8<n>\u7c73,\u6bcf\u68f5\u6843\u6811\u5360\u5730<n>\u5e73\u65b9\u7c73\u3002\u4e70\u6765<n>\u68f5\u6811\u82d7,\u591f\u683d\u6ee1\u679c\u56ed\u5417?"}','compare(triangle_area({80}[m], {45}[m]) / {9}[m^2], {180})','b837bf02e0131d5f6a1ec7c134d64a0bb363bab48d2b78c3443c19f03d30c53e','assigned','一块三角形果园底80米，高45米，每棵桃树占地9平方米。买来180棵树苗，够栽满果园吗？',NULL,'open','2026-12-31 05:04:35.898904',NULL);
INSERT INTO "works" VALUES(47,5,'{"version": 1, "text": "A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?", "language": "en", "numbers": [{"value": "16", "occurrence": 1, "unit": "in", "span": [2, 9], "in_words": false}, {"value": "19", "occurrence": 1, "unit": "usd", "span": [22, 25], "in_words": false}, {"value": "5", "occurrence": 1, "unit": null, "span": [36, 37], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A <n>-inch pizza costs $<n> and feeds <n> people. What is the area of the pizza?"}','circle_area(circle_radius({16}[in]))','2b7fe8ddd9c4cd24821023564ec6bfa82cf7875ac229719051eae28fe80821df','assigned','A 16-inch pizza costs $19 and feeds 5 people. What is the area of the pizza?',NULL,'finished','2026-12-31 05:04:35.938972','2026-12-31 05:04:35.976522');
INSERT INTO "works" VALUES(48,5,'{"version": 1, "text": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u75313\u7c73\u653e\u957f\u52305\u7c73\uff0c\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73\uff1f", "language": "zh", "numbers": [{"value": "3", "occurrence": 1, "unit": "m", "span": [6, 8], "in_words": false}, {"value": "5", "occurrence": 1, "unit": "m", "span": [11, 13], "in_words": false}], "asked": [{"kind": "", "unit": "m^2"}], "pi": "3.14", "rounding": null, "masked": "\u62f4\u7f8a\u7684\u7ef3\u5b50\u7531<n>\u7c73\u653e\u957f\u5230<n>\u7c73,\u7f8a\u80fd\u5403\u5230\u8349\u7684\u9762\u79ef\u591a\u4e86\u591a\u5c11\u5e73\u65b9\u7c73?"}','circle_area({5}[m]) - circle_area({3}[m])','ce2776867d1ad8c030f1a74c9d899dc38fcb8963ca841644bc369317c54de6a2','assigned','拴羊的绳子由3米放长到5米，羊能吃到草的面积多了多少平方米？',NULL,'finished','2026-12-31 05:04:36.002725','2026-12-31 05:04:36.090187');
INSERT INTO "works" VALUES(49,5,'{"version": 1, "text": "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "language": "en", "numbers": [{"value": "50", "occurrence": 1, "unit": "cm", "span": [10, 15], "in_words": false}, {"value": "20", "occurrence": 1, "unit": "cm", "span": [19, 24], "in_words": false}, {"value": "30", "occurrence": 1, "unit": "cm", "span": [28, 33], "in_words": false}], "asked": [{"kind": "", "unit": "L"}], "pi": null, "rounding": null, "masked": "A tank is <n> cm by <n> cm by <n> cm. How many litres does it hold?"}','cuboid_volume({50}[cm], {20}[cm], {30}[cm])','294a34bb3d0504dde39d753baaaa4ed52cee25d8bb32a596eca464b5f7d08fc0','assigned','A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?',NULL,'finished','2026-12-31 05:04:36.102126','2026-12-31 05:04:36.306586');
INSERT INTO "works" VALUES(50,5,'{"version": 1, "text": "Name a triangle with two equal sides.", "language": "en", "numbers": [{"value": "2", "occurrence": 1, "unit": null, "span": [21, 24], "in_words": true}], "asked": [], "pi": null, "rounding": null, "masked": "Name a triangle with <n> equal sides."}','none.scope','b01ed2895a778ca4955f922b8de07da20904be04b72de1ad6515eb2c9432b3f5','assigned','Name a triangle with two equal sides.',NULL,'finished','2026-12-31 05:04:36.357271','2026-12-31 05:04:36.370494');
INSERT INTO "works" VALUES(51,3,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area(circle_radius({10}[m]))','ed9c5a74ece9f35f0c0acc46aa42eaa02a93df4ac4eb932c7894fb6fd81e24af','practice','A round pond is 10 m across. Find its area.',NULL,'skipped','2026-12-31 05:04:36.373901','2026-12-31 05:04:36.391083');
INSERT INTO "works" VALUES(52,4,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area(circle_radius({10}[m]))','ed9c5a74ece9f35f0c0acc46aa42eaa02a93df4ac4eb932c7894fb6fd81e24af','practice','A round pond is 10 m across. Find its area.',NULL,'skipped','2026-12-31 05:04:36.400029','2026-12-31 05:04:36.458761');
INSERT INTO "works" VALUES(53,5,'{"version": 1, "text": "A round pond is 10 m across. Find its area.", "language": "en", "numbers": [{"value": "10", "occurrence": 1, "unit": "m", "span": [16, 20], "in_words": false}], "asked": [{"kind": "area", "unit": null}], "pi": null, "rounding": null, "masked": "A round pond is <n> m across. Find its area."}','circle_area(circle_radius({10}[m]))','ed9c5a74ece9f35f0c0acc46aa42eaa02a93df4ac4eb932c7894fb6fd81e24af','practice','A round pond is 10 m across. Find its area.',NULL,'open','2026-12-31 05:04:36.467987',NULL);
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
INSERT INTO "sqlite_sequence" VALUES('people',5);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('works',53);
INSERT INTO "sqlite_sequence" VALUES('attempts',252);
INSERT INTO "sqlite_sequence" VALUES('teacher_problems',6);
INSERT INTO "sqlite_sequence" VALUES('problem_sets',1);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('assigned_problems',6);
INSERT INTO "sqlite_sequence" VALUES('queue_items',1);
INSERT INTO "sqlite_sequence" VALUES('revisions',1);
COMMIT;
